package escapade;

import com.sun.management.ThreadMXBean;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Measures what one call of a program's main method allocates on HotSpot, in the calling thread, once the compiler has
 * settled: Steady RESULT.json CLASS [ARG...]. The property escapade.seconds sets the length of the warm-up.
 */
public class Steady {
    private static final int SAMPLES = 5;

    public static void main(String[] words) throws Throwable {
        Repeat program = new Repeat(words);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        long end = System.nanoTime() + Long.getLong("escapade.seconds", 10) * 1_000_000_000;
        long[] latest = new long[SAMPLES];
        long calls = 0;
        for (; calls < 2 * SAMPLES || System.nanoTime() < end; calls++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            program.call();
            latest[(int) (calls % SAMPLES)] = threads.getCurrentThreadAllocatedBytes() - before;
        }
        Arrays.sort(latest);
        Files.writeString(Path.of(words[0]),
                "{\"heap\": {\"bytes\": " + latest[SAMPLES / 2] + "}, \"calls\": " + calls + "}");
    }
}
