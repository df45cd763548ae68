import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PointsTest {
    @Test
    public void runsInEscapade() {
        assertEquals("Escapade", System.getProperty("java.vm.vendor"));
    }

    @Test
    public void adds() {
        assertEquals(2, Points.local(2));
        assertEquals(2, Points.published(2));
    }
}
