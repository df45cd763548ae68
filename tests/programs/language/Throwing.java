import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** The exceptions that instructions throw, how they unwind, and what their traces hold. */
public class Throwing {
    static class Custom extends RuntimeException {
        Custom(int depth) {
            super(depth == 0 ? null : new Custom(depth - 1));
        }
    }

    static class Traceless extends RuntimeException {
        Traceless() {
            super("traceless", null, false, false);
        }
    }

    static class Resource implements AutoCloseable {
        public void close() {
            throw new IllegalStateException("close");
        }
    }

    static native long missing(int[] values, String name);

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            System.out.println(e + " at " + e.getStackTrace()[0]);
        }
    }

    static void implicit(int zero, Object text) {
        int[] two = new int[2];
        Object[] strings = new String[1];
        attempt(() -> two[2]++);
        attempt(() -> two[zero - 1] = 0);
        attempt(() -> strings[1] = 1);
        attempt(() -> strings[0] = 1);
        attempt(() -> two[0] /= zero);
        attempt(() -> System.out.println(1L % zero));
        attempt(() -> System.out.println(new int[zero - 3]));
        attempt(() -> System.out.println(new int[zero][zero - 4]));
        attempt(() -> System.out.println(new long[Integer.MAX_VALUE]));
        attempt(() -> System.out.println((Integer) text));
        attempt(() -> System.out.println((Throwing) text));
        attempt(() -> System.out.println((Custom[]) strings));
        attempt(() -> System.out.println((Resource) (Object) new Throwing()));
        attempt(() -> text.notify());
        attempt(() -> missing(two, ""));
    }

    @SuppressWarnings("finally")
    static int overridden(List<String> log) {
        for (int i = 0; ; i++) {
            try {
                try {
                    if (i == 0)
                        continue;
                    throw new Custom(0);
                } finally {
                    log.add("inner " + i);
                }
            } finally {
                if (i == 1)
                    return i;
            }
        }
    }

    static synchronized void locked(Object lock) {
        synchronized (lock) {
            throw new Custom(1);
        }
    }

    static Throwable deep(int depth) {
        return depth == 0 ? new Throwable() : deep(depth - 1);
    }

    public static void reflected() {
        List.of(1).forEach(item -> {
            throw new Custom(0);
        });
    }

    /** Lines in the JDK change between its updates. */
    static void printOwnFrames(Throwable e) {
        for (StackTraceElement frame : e.getStackTrace())
            System.out.println("  " + (frame.getModuleName() == null || frame.isNativeMethod() ? frame
                    : frame.toString().replaceAll(":[0-9]+", "")) + " " + frame.getClassLoaderName());
    }

    public static void main(String[] args) throws Exception {
        implicit(0, "text");
        List<String> log = new ArrayList<>();
        System.out.println(overridden(log) + " " + log);
        try {
            locked(log);
        } catch (Custom e) {
            e.printStackTrace(System.out);
            System.out.println(Thread.holdsLock(log) + " " + Thread.holdsLock(Throwing.class));
        }
        try (Resource resource = new Resource()) {
            throw new Error("body");
        } catch (Error e) {
            e.printStackTrace(System.out);
        }
        try {
            Throwing.class.getMethod("reflected").invoke(null);
        } catch (InvocationTargetException e) {
            printOwnFrames(e.getCause());
        }
        for (int depth : new int[] {29, 30, 31, 1022, 2000}) {
            StackTraceElement[] trace = deep(depth).getStackTrace();
            System.out.println(trace.length + " " + trace[trace.length - 1]);
        }
        System.out.println(new Traceless().getStackTrace().length);
        deep(5).fillInStackTrace().printStackTrace(System.out);
    }
}
