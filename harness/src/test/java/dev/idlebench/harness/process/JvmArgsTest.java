package dev.idlebench.harness.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

final class JvmArgsTest {
    @Test
    void theDefaultIsG1WithAFixedHeap() {
        assertThat(new JvmArgs(List.of()).withHeap(300, 100 << 20))
                .containsExactly("-XX:+UseG1GC", "-Xms300m", "-Xmx300m", "-Xmn100m", "-XX:+AlwaysPreTouch");
    }

    @Test
    void theUsersCollectorAndHeapReplaceOurs() {
        assertThat(new JvmArgs(List.of("-XX:+UseParallelGC", "-Xmx1g")).withHeap(3000, 0))
                .containsExactly("-Xms1g", "-XX:+AlwaysPreTouch", "-XX:+UseParallelGC", "-Xmx1g");
    }

    @Test
    void aFlagThatJavaRefusesIsNamed() {
        assertThatThrownBy(new JvmArgs(List.of("-XX:+UseNothing"))::check)
                .hasMessageContainingAll("--jvm-args", "Unrecognized VM option 'UseNothing'");
    }
}
