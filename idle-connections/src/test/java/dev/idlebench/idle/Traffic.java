package dev.idlebench.idle;

import dev.idlebench.idle.Model.Connection;
import java.util.List;
import java.util.Random;

/** Random calls on the connections of a model, whether they are watched or not. */
final class Traffic {
    private final Model model;
    private final Random random;
    private final long longestTimeout;

    Traffic(Model model, Random random, long longestTimeout) {
        this.model = model;
        this.random = random;
        this.longestTimeout = longestTimeout;
    }

    /** Returns from 1 ns to the longest timeout, with short ones well represented. */
    long anyTimeout() {
        return 1 + random.nextLong(Math.max(1, longestTimeout >> random.nextInt(8)));
    }

    void act(int times) {
        for (int i = 0; i < times; i++) {
            act();
        }
    }

    void act() {
        List<Connection> all = model.connections;
        if (all.isEmpty() || random.nextInt(20) == 0) {
            model.open(anyTimeout());
            return;
        }
        Connection connection = all.get(random.nextInt(all.size()));
        int choice = random.nextInt(100);
        if (choice < 50) {
            connection.speak();
        } else if (choice < 65) {
            connection.restart(anyTimeout());
        } else if (choice < 78) {
            connection.hangUp();
        } else if (choice == 78 || !connection.isWatched()) {
            connection.add(anyTimeout());
        }
    }
}
