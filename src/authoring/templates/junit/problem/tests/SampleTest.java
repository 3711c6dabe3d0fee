import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void amountsAddUp() {
        Tally tally = new Tally();
        tally.add(2);
        tally.add(3);
        assertEquals(5, tally.count());
    }
}
