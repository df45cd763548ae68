import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/** A thread's states, handlers and stack, and the order in which a program ends. */
public class Lifecycle {
    static int depth;

    static void recurse() {
        depth++;
        recurse();
    }

    static int depthWithStack(long bytes) throws InterruptedException {
        depth = 0;
        Thread thread = new Thread(null, Lifecycle::recurse, "deep", bytes);
        thread.setUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " ended by " + e));
        thread.start();
        thread.join();
        return depth;
    }

    static void rest(CountDownLatch latch) throws InterruptedException {
        latch.await();
    }

    static void describe(Thread thread) {
        System.out.println(thread.toString().replaceFirst("#\\d+,", "") + " " + thread.getState() + " alive " + thread.isAlive());
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        describe(main);
        InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
        inherited.set("from main");
        Thread child = new Thread(() -> System.out.println(inherited.get()));
        describe(child);
        child.start();
        child.join();
        describe(child);
        Await.attempt("restart", child::start);
        System.out.println("frames after the end " + child.getStackTrace().length);

        CountDownLatch latch = new CountDownLatch(1);
        Thread resting = Await.started("resting", () -> rest(latch));
        Await.state(resting, Thread.State.WAITING);
        System.out.println(Arrays.stream(resting.getStackTrace()).map(StackTraceElement::getMethodName).limit(6)
                .toList());
        System.out.println(Thread.getAllStackTraces().containsKey(resting) + " " + Thread.activeCount());
        latch.countDown();
        resting.join();

        System.out.println("more stack, more frames " + (depthWithStack(8 << 20) > 4 * depthWithStack(256 << 10)));

        Thread daemon = new Thread(() -> {
            try {
                while (true) Thread.yield();
            } finally {
                System.out.println("a daemon's finally block must not run");
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook, daemon " + daemon.isAlive())));
        Await.started("last", () -> {
            main.join();
            System.out.println("main is " + main.getState());
        });
    }
}
