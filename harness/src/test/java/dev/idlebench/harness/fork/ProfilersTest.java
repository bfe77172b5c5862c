package dev.idlebench.harness.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idlebench.harness.input.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProfilersTest {
    @Test
    void namesMayBeListedButOptionsKeepTheirCommas() {
        assertThat(Profilers.of(List.of("gc, JFR", "stack:excludePackageNames=a.,b.", "gc"))
                        .specs())
                .containsExactly("gc", "JFR", "stack:excludePackageNames=a.,b.");
    }

    @ParameterizedTest
    @CsvSource({
        "gcc,'--prof: unknown profiler \"gcc\"; choose from gc, jfr'",
        "stack:nonsense=1,cannot run here",
        "no.such.Class,cannot run here",
        "jfr:dir=elsewhere,leave dir= out"
    })
    void oneThatCannotRunIsRefusedBeforeAnythingIsMeasured(String spec, String message) {
        assertThatThrownBy(() -> Profilers.of(List.of(spec)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
