package dev.idlebench.harness.process;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.traffic.TrafficSource;
import dev.idlebench.harness.traffic.WorkloadSource;
import dev.idlebench.harness.workload.Workload;
import org.junit.jupiter.api.Test;

final class MemoryBudgetTest {
    private static final long GIB = 1L << 30;
    private static final TrafficSource MILLION = new WorkloadSource(Workload.parse("chatty"), 1_000_000);

    @Test
    void whatFitsIsAccepted() {
        assertThatNoException().isThrownBy(() -> MemoryBudget.check(MILLION, 2 * GIB, 8 * GIB, 4 * GIB));
    }

    @Test
    void tooSmallAMachineIsToldWhatIsNeeded() {
        assertThatThrownBy(() -> MemoryBudget.check(MILLION, 9 * GIB, 8 * GIB, 4 * GIB))
                .hasMessage("chatty at 1,000,000 connections needs about 9.2 GiB of memory and this machine has "
                        + "8.0 GiB; use fewer --connections");
    }

    @Test
    void tooSmallAHeapIsToldTheFlag() {
        assertThatThrownBy(() -> MemoryBudget.check(MILLION, 0, 8 * GIB, GIB))
                .hasMessageContaining("JDK_JAVA_OPTIONS=-Xmx");
    }
}
