package dev.idlebench.peers;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A task for each id, made when first needed and kept for the id's later connections. */
final class TaskTable<T> {
    private final IntFunction<T> newTask;
    private @Nullable Object[] tasks;

    TaskTable(int capacity, IntFunction<T> newTask) {
        this.newTask = newTask;
        tasks = new Object[capacity];
    }

    void grow(int capacity) {
        tasks = Arrays.copyOf(tasks, capacity);
    }

    @SuppressWarnings("unchecked") // Only newTask fills the array.
    T of(int id) {
        Object task = tasks[id];
        if (task == null) {
            task = newTask.apply(id);
            tasks[id] = task;
        }
        return (T) task;
    }
}
