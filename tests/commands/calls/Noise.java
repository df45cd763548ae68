import java.util.*;

/** Only `remember` and the lambda deserve a warning. */
public class Noise {
    enum Color { RED }

    static final List<Object> ALL = new ArrayList<>();
    static Object lazy, lastError;

    static final Runnable LATER = () -> ALL.add(new byte[1]);

    static { fill(); }

    private static void fill() { register(1); register(2); }
    private static void register(int i) { ALL.add(new short[i]); }
    static void print(int i) { System.out.println(i); System.out.printf("%d", i); }
    static void remember(int i) { ALL.add(new long[i]); }
    static void check(int i) { if (i < 0) throw new IllegalArgumentException("negative: " + i); }
    static void record(Runnable task) { try { task.run(); } catch (RuntimeException e) { lastError = new int[1]; } }
    static Object instance() { if (lazy == null) lazy = new Object(); return lazy; }
    static void pass(List<Object> list) { list.add(new char[1]); }
    static String name(Object item) { return item.getClass().getSimpleName(); }
}
