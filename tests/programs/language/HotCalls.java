import java.lang.invoke.MethodHandles;
import java.util.concurrent.CountDownLatch;

/** Small methods keep their frames, checks and side effects however often they have been called. */
public class HotCalls {
    static final int WARM_UP = 20000;
    static final StringBuilder LOG = new StringBuilder();

    static class Cell {
        int value;
        int[] items = {1};
        Cell next;
        volatile boolean isSet;

        int value() {
            return value;
        }

        final int nextValue() {
            return next.value();
        }

        int item(int index) {
            return items[index];
        }

        static int ratio(int a, int b) {
            return a / b;
        }

        int constant() {
            return 3;
        }

        void nothing() {}

        synchronized int guarded() {
            return value;
        }

        boolean isSet() {
            return isSet;
        }
    }

    public static class Overriding extends Cell {
        int value() {
            return -1;
        }
    }

    static class Lazy {
        static {
            LOG.append("initialized by ").append(new Throwable().getStackTrace()[1].getMethodName());
        }

        static int constant() {
            return 4;
        }
    }

    static class Failing {
        static final int VALUE = Integer.parseInt("x");

        static int constant() {
            return 5;
        }
    }

    /** Its initializer makes the call hot and then fails, so the call must fail from then on. */
    static class Doomed {
        static {
            for (int i = 0; i < WARM_UP; i++)
                callDoomed();
            Integer.parseInt("x");
        }

        static int constant() {
            return 6;
        }
    }

    static class Asker {
        static Class<?> lookupClass() {
            return MethodHandles.lookup().lookupClass();
        }

        static Class<?> caller() {
            return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static class Middle {
        static Class<?> caller() {
            return Asker.caller();
        }
    }

    interface Step {
        void run(boolean isLast);
    }

    static int callDoomed() {
        return Doomed.constant();
    }

    static int rarely(boolean isLast) {
        return isLast ? Lazy.constant() : 0;
    }

    static void afterWarmUp(Step step) {
        for (int i = 0; i < WARM_UP; i++)
            step.run(false);
        try {
            step.run(true);
        } catch (RuntimeException | LinkageError e) {
            System.out.println(e);
            for (StackTraceElement frame : e.getStackTrace())
                System.out.println("  " + frame);
        }
    }

    /** The subclass arrives while this frame is running. */
    static long sumAcrossLoading(Cell cell) throws Exception {
        long sum = 0;
        for (int i = 0; i < 2 * WARM_UP; i++) {
            if (i == WARM_UP)
                cell = (Cell) Class.forName("HotCalls$Overriding").getConstructor().newInstance();
            sum += cell.value();
        }
        return sum;
    }

    static void acrossThreads(Cell cell) throws Exception {
        CountDownLatch warm = new CountDownLatch(1);
        Thread reader = new Thread(() -> {
            for (int i = 0; i < WARM_UP; i++)
                cell.guarded();
            warm.countDown();
            while (!cell.isSet()) {}
            System.out.println("read " + cell.guarded());
        });
        reader.start();
        warm.await();
        synchronized (cell) {
            cell.isSet = true;
            while (reader.isAlive() && reader.getState() != Thread.State.BLOCKED)
                Thread.yield();
            cell.value = 9;
        }
        reader.join();
    }

    public static void main(String[] args) throws Exception {
        Cell cell = new Cell(), last = new Cell();
        cell.next = last;
        cell.value = 2;
        afterWarmUp(isLast -> (isLast ? null : cell).value());
        afterWarmUp(isLast -> (isLast ? null : cell).constant());
        afterWarmUp(isLast -> (isLast ? null : cell).nothing());
        afterWarmUp(isLast -> (isLast ? last : cell).nextValue());
        afterWarmUp(isLast -> cell.item(isLast ? 1 : 0));
        afterWarmUp(isLast -> Cell.ratio(1, isLast ? 0 : 1));
        afterWarmUp(isLast -> rarely(isLast));
        System.out.println(LOG);
        for (int i = 0; i < 2; i++) {
            afterWarmUp(isLast -> cell.item(isLast ? Failing.constant() : 0));
            try {
                System.out.println(callDoomed());
            } catch (LinkageError e) {
                System.out.println(e);
            }
        }
        afterWarmUp(isLast -> {
            if (Asker.lookupClass() != Asker.class || isLast && Middle.caller() != Middle.class)
                throw new IllegalStateException("wrong caller");
        });
        System.out.println(sumAcrossLoading(cell));
        acrossThreads(cell);
    }
}
