package dev.idlebench.harness.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Says how items become the rows of a table or a CSV file, with each column's name beside its content. */
public final class TableColumns<T> {
    private final List<String> header = new ArrayList<>();
    private final List<Function<T, String>> contents = new ArrayList<>();

    public TableColumns<T> text(String name, Function<T, String> content) {
        header.add(name);
        contents.add(content);
        return this;
    }

    /** Adds a column that is empty where its content is unknown. */
    public TableColumns<T> add(String name, Function<T, Optional<String>> content) {
        return text(name, item -> content.apply(item).orElse(""));
    }

    /** Adds a CSV's column of numbers. Whole ones keep every digit. */
    public TableColumns<T> number(String name, Function<T, Optional<? extends Number>> content) {
        return add(name, item -> content.apply(item).map(n -> n instanceof Double d ? Numbers.plain(d) : n.toString()));
    }

    public Block.Table table(int textColumns, List<T> items) {
        return new Block.Table(
                textColumns, List.copyOf(header), items.stream().map(this::row).toList());
    }

    /** Columns of users' text must go through {@link SafeText#spreadsheetSafe}. */
    public byte[] csv(List<T> items) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord(header);
            items.forEach(item -> csv.writeRecord(row(item)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    private List<String> row(T item) {
        return contents.stream().map(content -> content.apply(item)).toList();
    }
}
