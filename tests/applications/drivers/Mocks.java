import java.util.List;
import org.mockito.Mockito;

public class Mocks {
    public static class Clock {
        public long now(String zone) {
            return 0;
        }
    }

    public static void main(String[] args) {
        Clock clock = Mockito.mock(Clock.class);
        Mockito.when(clock.now(Mockito.startsWith("E"))).thenReturn(5L, 6L);
        System.out.println(List.of(clock.now("Europe"), clock.now("Europe"), clock.now("Asia")));
        try {
            Mockito.verify(clock).now("Africa");
        } catch (AssertionError failure) {
            System.out.println(failure.getMessage());
        }
    }
}
