package dev.idlebench.harness.trace.read.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lines that are JSON objects. A field is named by its dotted path, and an array stands for its first value. */
final class JsonLines implements LineForm {
    /** Without escape=json, nginx writes \x22 for a quote and 000 for no status. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
            .build();

    private static final class Member {
        final String path;
        final Map<String, Member> members = new HashMap<>();
        int field = -1;

        Member(String path) {
            this.path = path;
        }

        /** Forgets the members that lead to none of these fields, and returns whether this one does. */
        boolean keep(Set<Integer> fields) {
            members.values().removeIf(member -> !member.keep(fields));
            field = fields.contains(field) ? field : -1;
            return field >= 0 || !members.isEmpty();
        }
    }

    private final Member root = new Member("");
    private final Map<String, Integer> fieldOfPath = new LinkedHashMap<>();
    private final List<String> names;
    private final Map<Integer, String> values = new HashMap<>();
    private boolean isLearning = true;
    /** A line is left once this many fields are found. */
    private int wanted = Integer.MAX_VALUE;

    /** The fields are all that these lines have. */
    JsonLines(List<String> start) {
        start.forEach(this::take);
        isLearning = false;
        names = List.copyOf(fieldOfPath.keySet());
    }

    @Override
    public Line take(String line) {
        int from = line.startsWith("{") ? 0 : LinePrefix.afterFileName(line);
        from = line.startsWith("{", from) ? from : LinePrefix.afterCollector(line);
        if (!line.startsWith("{", from)) {
            return Line.STRAY;
        }
        values.clear();
        // A comma ends each line of an array that has an object a line.
        try (JsonParser parser =
                JSON.createParser(line.substring(from, line.length() - (line.endsWith(",") ? 1 : 0)))) {
            parser.nextToken();
            readObject(parser, root);
            return values.size() == wanted || parser.nextToken() == null ? Line.REQUEST : Line.STRAY;
        } catch (IOException e) {
            return Line.STRAY;
        }
    }

    private void readObject(JsonParser parser, Member object) throws IOException {
        for (String name; values.size() < wanted && (name = parser.nextFieldName()) != null; ) {
            Member member = isLearning
                    ? object.members.computeIfAbsent(
                            name, key -> new Member(object.path.isEmpty() ? key : object.path + "." + key))
                    : object.members.get(name);
            JsonToken token = parser.nextToken();
            if (member == null) {
                parser.skipChildren();
            } else if (token == JsonToken.START_OBJECT) {
                readObject(parser, member);
            } else if (token == JsonToken.START_ARRAY) {
                for (; parser.nextToken() != JsonToken.END_ARRAY; parser.skipChildren()) {
                    readValue(parser, member);
                }
            } else {
                readValue(parser, member);
            }
        }
    }

    private void readValue(JsonParser parser, Member member) throws IOException {
        if (!parser.currentToken().isScalarValue()) {
            return;
        }
        if (isLearning) {
            member.field = fieldOfPath.computeIfAbsent(member.path, path -> fieldOfPath.size());
        }
        if (member.field >= 0) {
            values.putIfAbsent(member.field, parser.hasToken(JsonToken.VALUE_NULL) ? "" : parser.getText());
        }
    }

    @Override
    public void keepOnly(Set<Integer> fields) {
        root.keep(fields);
        wanted = fields.size();
    }

    @Override
    public String value(int field) {
        return values.getOrDefault(field, "");
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String description() {
        return "a log of JSON lines";
    }
}
