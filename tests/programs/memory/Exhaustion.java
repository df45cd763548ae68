// Options: -Xmx8m
// Stress: 0
import java.util.ArrayList;
import java.util.List;

/** A full heap throws OutOfMemoryError, in any thread, and is whole again once the objects are dropped. */
public class Exhaustion {
    static final class Link {
        final Link next;

        Link(Link next) {
            this.next = next;
        }
    }

    static Object held;

    static void smallObjects() {
        while (true) held = new Link((Link) held);
    }

    static void localObjects() {
        for (Link list = null; ; ) list = new Link(list);
    }

    static void arrays() {
        List<long[]> list = new ArrayList<>();
        while (true) list.add(new long[5000]);
    }

    static void text() {
        for (String text = "x"; ; ) text += text;
    }

    static void exhaust(String label, Runnable filler) {
        try {
            filler.run();
        } catch (OutOfMemoryError e) {
            held = null;
            System.out.println(label + ": " + e.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        exhaust("small objects", Exhaustion::smallObjects);
        exhaust("local objects", Exhaustion::localObjects);
        exhaust("arrays", Exhaustion::arrays);
        exhaust("text", Exhaustion::text);
        exhaust("one array", () -> held = new byte[9 << 20]);
        exhaust("dimensions", () -> held = new int[2000][2000]);
        exhaust("longest array", () -> held = new long[Integer.MAX_VALUE - 8]);
        exhaust("too long", () -> held = new byte[Integer.MAX_VALUE]);
        Thread thread = new Thread(Exhaustion::arrays);
        thread.setUncaughtExceptionHandler((t, e) -> System.out.println("in a thread: " + e));
        thread.start();
        thread.join();
        System.out.println("room again for " + new byte[2 << 20].length);
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.freeMemory() <= runtime.totalMemory() && runtime.totalMemory() <= runtime.maxMemory()
                && runtime.maxMemory() <= 8 << 20);
    }
}
