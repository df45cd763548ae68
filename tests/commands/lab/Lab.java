import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** Small workloads with known counts, chosen by the first argument. */
public class Lab {
    static final int COUNT = 100_000;

    /** 24 bytes. */
    static final class Point {
        long x;
    }

    static Object published;

    static long local(int i) {
        Point point = new Point(); // stays if i < COUNT && "</td><script>"
        point.x = i;
        return point.x;
    }

    static void publish() {
        published = new Point();
    }

    static void publishCopy(int[] numbers) {
        published = Arrays.copyOf(numbers, 4);
    }

    static void mixed() {
        int[] numbers = {1};
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            sum += local(i);
            publish();
            publishCopy(numbers);
        }
        System.out.println(sum);
    }

    static void hold(int mebibytes) {
        byte[][] blocks = new byte[mebibytes * 1024][];
        for (int i = 0; i < blocks.length; i++) blocks[i] = new byte[1024 - 16];
        published = blocks;
    }

    /** Adds a line to a log. The run that writes line `stall` then waits to be killed. */
    static void log(Path file, int stall) throws IOException, InterruptedException {
        Files.writeString(file, "run\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        if (Files.size(file) == 4L * stall) Thread.sleep(Long.MAX_VALUE);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "mixed" -> mixed();
            case "hold" -> hold(Integer.parseInt(args[1]));
            case "log" -> log(Path.of(args[1]), Integer.parseInt(args[2]));
            case "cat" -> System.in.transferTo(System.out);
            case "read" -> Files.copy(Path.of(args[1]), System.out);
            case "clock" -> System.out.println(System.nanoTime());
            case "throw" -> throw new IllegalStateException(args[1]);
            case "spin" -> {
                while (published == null) local(0);
            }
            default -> System.out.println(args[args.length - 1]);
        }
    }
}
