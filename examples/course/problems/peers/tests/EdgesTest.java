import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class EdgesTest {
    @Test
    void doesNotSeeItself() {
        assertFalse(new Cell(4, 4).sees(new Cell(4, 4)));
    }
}
