import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class Jupiter {
    @ParameterizedTest
    @CsvSource({"2, 4", "3, 10"})
    void squares(int number, int square) {
        Assertions.assertEquals(square, number * number);
    }

    @Test
    @Timeout(100)
    void divides() {
        Assertions.assertThrows(ArithmeticException.class, () -> Math.floorDiv(1, 0));
    }
}
