import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class EdgesTest {
    @Test
    void negativeAmount() {
        assertThrows(IllegalArgumentException.class, () -> new Tally().add(-1));
    }
}
