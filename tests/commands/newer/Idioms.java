import java.lang.management.ManagementFactory;
import java.util.function.IntUnaryOperator;

/** Prints the heap bytes of one use of each idiom, once it is warm. */
public class Idioms {
    sealed interface Shape {}
    record Point(int x, int y) implements Shape {}
    record Line(Point from, Point to) implements Shape {}
    enum Unknown implements Shape { NONE }

    static final int ROUNDS = 200;

    static int typeSwitch(int i) {
        Object value = i % 2 == 0 ? new int[2] : "n" + i;
        return switch (value) {
            case int[] numbers -> numbers.length;
            case String text when text.length() > 3 -> 1;
            default -> 0;
        };
    }

    static int recordPattern(int i) {
        Shape shape = i % 2 == 0 ? new Line(new Point(i, 0), new Point(1, i)) : new Point(i, i);
        return switch (shape) {
            case Line(Point(int x, int y), Point to) -> x + y + to.y;
            case Point(int x, int y) -> x - y;
            case Unknown.NONE -> 0;
        };
    }

    static int virtualThread(int i) {
        return Thread.ofVirtual().unstarted(() -> {}).getPriority();
    }

    static void measure(String name, IntUnaryOperator idiom) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long bytes = 0;
        for (int pass = 0; pass < 3; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < ROUNDS; i++) idiom.applyAsInt(i);
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        System.out.println(name + " " + bytes / ROUNDS);
    }

    public static void main(String[] args) {
        measure("typeSwitch", Idioms::typeSwitch);
        measure("recordPattern", Idioms::recordPattern);
        measure("virtualThread", Idioms::virtualThread);
    }
}
