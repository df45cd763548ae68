import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.util.function.*;

/** Warms up each workload, then runs it under `measured`. With an argument, prints the bytes that HotSpot counts. */
public class Steady {
    enum Colour { RED }
    record Point(int x, double y, String label) {}
    record Wide(long a, long b, long c, long d, long e, long f, long g, long h, long i, String j, long k, int l) {}
    static final int WARM_UP = 300, ROUNDS = 10;
    static final Point POINT = new Point(1000, 2.5, "p");
    static final Wide WIDE = new Wide(1, 2, 3, 4, 5, 6, 7, 8, 9, "j", 11, 12);
    static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(long[].class);
    static MethodHandle max;
    static java.lang.reflect.Method negate;
    static Object sink;
    static String empty = "", text = "text", wide = "\u4e16\u754c", absent;
    static int number = 12345;

    static void stateless() { sink = (Runnable) () -> {}; }
    static void capturing() {
        long big = number;
        String captured = text;
        sink = (Supplier<Object>) () -> big + captured; // site: capturing
    }
    static void bound() { sink = (IntSupplier) text::length; }
    static void boxing() { sink = ((Function<Integer, Object>) Math::negateExact).apply(number); }
    static void constructing() { sink = ((Supplier<Object>) Object::new).get(); } // site: constructing
    static void concatOne() { sink = "" + text; }
    static void concatNumber() { sink = "" + number; }
    static void concatEmpty() { sink = empty + text; }
    static void concatTwo() { sink = text + absent; }
    static void concatPrefix() { sink = "n" + number; }
    static void concatMany() { sink = text + number + (char) number + (long) number; } // site: concatMany
    static void concatWide() { sink = text + wide + number; }
    static void concatReal() { sink = number / 7.0 + " " + number / 7f; }
    static void concatObjects() { sink = Colour.RED + "/" + (Object) number; }
    static void recordEquals() { sink = POINT.equals(new Point(1000, 2.5, "p")); }
    static void recordHash() { sink = POINT.hashCode(); }
    static void recordText() { sink = POINT.toString(); }
    static void wideRecordText() { sink = WIDE.toString(); }
    static void concatLong() {
        int n = number;
        sink = text + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + "!";
    }
    static void handleExact() throws Throwable { number = (int) max.invokeExact(number, 0); }
    static void handleBoxing() throws Throwable { sink = max.invoke((Object) number, 0); }
    static void varHandle() { ELEMENT.getAndAdd(new long[2], 1, 5L); }
    static void exception() { sink = new IllegalStateException(text); }
    static void thread() { sink = new Thread(text); }
    static void reflection() throws Throwable { sink = negate.invoke(null, number); }

    interface Workload { void run() throws Throwable; }

    static void measured(Workload workload) throws Throwable {
        for (int i = 0; i < ROUNDS; i++)
            workload.run();
    }

    static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    static void run(boolean counts, String name, Workload workload) throws Throwable {
        for (int i = 0; i < WARM_UP; i++)
            workload.run();
        long start = counts ? allocated() : 0, before = counts ? allocated() : 0;
        measured(workload);
        long after = counts ? allocated() : 0;
        System.out.println(name + " " + (after - before - (before - start)));
    }

    public static void main(String[] args) throws Throwable {
        boolean counts = args.length > 0;
        if (counts)
            allocated();
        max = MethodHandles.lookup().findStatic(Math.class, "max", MethodType.methodType(int.class, int.class, int.class));
        negate = Math.class.getMethod("negateExact", int.class);
        run(counts, "stateless", Steady::stateless);
        run(counts, "capturing", Steady::capturing);
        run(counts, "bound", Steady::bound);
        run(counts, "boxing", Steady::boxing);
        run(counts, "constructing", Steady::constructing);
        run(counts, "concatOne", Steady::concatOne);
        run(counts, "concatNumber", Steady::concatNumber);
        run(counts, "concatEmpty", Steady::concatEmpty);
        run(counts, "concatTwo", Steady::concatTwo);
        run(counts, "concatPrefix", Steady::concatPrefix);
        run(counts, "concatMany", Steady::concatMany);
        run(counts, "concatWide", Steady::concatWide);
        run(counts, "concatReal", Steady::concatReal);
        run(counts, "concatObjects", Steady::concatObjects);
        run(counts, "recordEquals", Steady::recordEquals);
        run(counts, "recordHash", Steady::recordHash);
        run(counts, "recordText", Steady::recordText);
        run(counts, "wideRecordText", Steady::wideRecordText);
        run(counts, "concatLong", Steady::concatLong);
        run(counts, "handleExact", Steady::handleExact);
        run(counts, "handleBoxing", Steady::handleBoxing);
        run(counts, "varHandle", Steady::varHandle);
        run(counts, "exception", Steady::exception);
        run(counts, "thread", Steady::thread);
        run(counts, "reflection", Steady::reflection);
    }
}
