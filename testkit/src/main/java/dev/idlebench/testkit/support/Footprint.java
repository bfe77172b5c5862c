package dev.idlebench.testkit.support;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts the objects, fields and array elements that an object holds on to. It needs no JVM flag, since it sees the
 * JDK's closed collections through their interfaces; that is rough, but enough to tell growth from none.
 */
public final class Footprint {
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> pending = new ArrayDeque<>();
    private long slots;

    private Footprint() {}

    public static long slots(Object root) {
        Footprint footprint = new Footprint();
        footprint.reach(List.of(root));
        while (!footprint.pending.isEmpty()) {
            footprint.visit(footprint.pending.pop());
        }
        return footprint.slots;
    }

    private void visit(Object object) {
        if (object instanceof Object[] array) {
            reach(Arrays.asList(array));
        } else if (object.getClass().isArray()) {
            slots += Array.getLength(object);
        } else if (object instanceof BitSet bits) {
            slots += bits.size() / Long.SIZE;
        } else if (object instanceof Collection<?> collection && !isForeignQueue(object)) {
            reach(collection);
        } else if (object instanceof Map<?, ?> map) {
            reach(map.keySet());
            reach(map.values());
        }
        reach(openFields(object));
    }

    private void reach(Collection<?> references) {
        for (Object reference : references) {
            slots++;
            if (reference != null && seen.add(reference)) {
                pending.push(reference);
            }
        }
    }

    private static List<Object> openFields(Object object) {
        List<Object> values = new ArrayList<>();
        for (Class<?> type = object.getClass(); isOpen(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    values.add(read(field, object));
                }
            }
        }
        return values;
    }

    /** A library's lock-free queue may have no iterator; its fields show what it holds. */
    private static boolean isForeignQueue(Object object) {
        Class<?> type = object.getClass();
        while (isOpen(type)) {
            type = type.getSuperclass();
        }
        return type == AbstractQueue.class;
    }

    private static boolean isOpen(Class<?> type) {
        return type != Object.class && type.getModule().isOpen(type.getPackageName(), Footprint.class.getModule());
    }

    private static Object read(Field field, Object object) {
        field.setAccessible(true);
        try {
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("cannot read " + field, e);
        }
    }
}
