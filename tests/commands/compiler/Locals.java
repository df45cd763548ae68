import java.nio.file.Files;
import java.nio.file.Path;

/** Makes 24-byte objects that stay in their frames, and locks each. Prints the permissions of anonymous code. */
public class Locals {
    static final class Point {
        int x, y;

        synchronized int sum() {
            return x + y;
        }
    }

    static int hot(int i) {
        Point point = new Point();
        point.x = i;
        return point.sum();
    }

    static long run() {
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += hot(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(run() + run() + run());
        if (args.length > 0)
            for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
                String[] words = line.split(" +");
                if (words[1].contains("x") && (words.length == 5 || words[1].contains("w"))) System.out.println(words[1]);
            }
    }
}
