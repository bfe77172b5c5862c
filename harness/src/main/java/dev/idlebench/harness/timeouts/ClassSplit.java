package dev.idlebench.harness.timeouts;

import dev.idlebench.harness.input.Messages;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.Breakdown;
import dev.idlebench.harness.results.timeouts.TimeoutStudy.ClassFindings;
import dev.idlebench.harness.trace.ClientClasses;
import dev.idlebench.harness.trace.EventBuffer;
import dev.idlebench.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Splits a trace by class of client. The smallest classes are folded into one, which bounds the passes and the report. */
record ClassSplit(Trace trace, ClientClasses classes) {
    /** Hands each class's name and events to {@code study}, one class at a time. */
    Breakdown study(BiFunction<String, Trace, ClassFindings> study) {
        int[] events = new int[classes.names().size()];
        for (int event = 0; event < trace.size(); event++) {
            events[classOf(event)]++;
        }
        List<Integer> busiestFirst = IntStream.range(0, events.length)
                .filter(index -> events[index] > 0)
                .boxed()
                .sorted(Comparator.comparingInt(index -> -events[index]))
                .toList();
        int parts = Math.min(busiestFirst.size(), TimeoutAnalysis.MOST_CLASSES);
        int folded = busiestFirst.size() > parts ? busiestFirst.size() - parts + 1 : 0;
        int[] partOfClass = new int[events.length];
        int[] sizes = new int[parts];
        for (int rank = 0; rank < busiestFirst.size(); rank++) {
            int index = busiestFirst.get(rank);
            partOfClass[index] = Math.min(rank, parts - 1);
            sizes[partOfClass[index]] += events[index];
        }
        List<ClassFindings> found = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            String name = folded > 0 && part == parts - 1
                    ? "(" + Messages.count(folded, "other") + ")"
                    : classes.names().get(busiestFirst.get(part));
            found.add(study.apply(name, eventsOf(part, partOfClass, sizes[part])));
        }
        return new Breakdown(classes.field(), found, folded);
    }

    private Trace eventsOf(int part, int[] partOfClass, int size) {
        EventBuffer events = new EventBuffer(size);
        for (int event = 0; event < trace.size(); event++) {
            if (partOfClass[classOf(event)] == part) {
                events.add(trace.time(event), trace.connection(event), trace.kind(event), trace.timeout(event));
            }
        }
        return events.toTrace(trace.end());
    }

    private int classOf(int event) {
        return classes.of(trace.connection(event));
    }
}
