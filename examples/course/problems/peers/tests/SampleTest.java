import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void seesItsLinesAndBox() {
        Cell corner = new Cell(0, 0);
        assertTrue(corner.sees(new Cell(0, 8)), "in one row");
        assertTrue(corner.sees(new Cell(8, 0)), "in one column");
        assertTrue(corner.sees(new Cell(2, 2)), "in one box");
        assertFalse(corner.sees(new Cell(2, 3)), "apart");
    }
}
