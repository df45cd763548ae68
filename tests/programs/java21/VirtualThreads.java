import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads keep their frames, and the objects in them, while they are parked. */
public class VirtualThreads {
    record Point(long x, long y) {}

    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    static Object published;

    static class Pinned {
        static final String TEXT;

        static {
            LockSupport.parkNanos(1_000_000);
            TEXT = "parked in an initializer";
        }
    }

    static long descend(int depth, CountDownLatch arrived, CountDownLatch gate) throws InterruptedException {
        Point point = new Point(depth, 2L * depth);
        int[] digits = {depth, depth + 1};
        long below = 0;
        if (depth > 0) {
            below = descend(depth - 1, arrived, gate);
        } else {
            arrived.countDown();
            gate.await();
        }
        if (depth == 7) published = point;
        return below + point.x() + point.y() + digits[1];
    }

    static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void crowd() throws Exception {
        int count = 1500;
        CountDownLatch arrived = new CountDownLatch(count), gate = new CountDownLatch(1);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Long>> sums = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                int depth = i % 9;
                sums.add(executor.submit(() -> descend(depth, arrived, gate)));
            }
            arrived.await();
            System.gc();
            gate.countDown();
            long total = 0;
            for (Future<Long> sum : sums) total += sum.get();
            System.out.println("crowd " + total + " " + published);
        }
    }

    static void parkHere() {
        while (!Thread.interrupted()) LockSupport.park();
    }

    static List<String> ownFrames(StackTraceElement[] trace) {
        return Arrays.stream(trace).filter(e -> e.getModuleName() == null).map(e -> e.getMethodName()).toList();
    }

    static int overflow(int depth) {
        return overflow(depth + 1) + 1;
    }

    static void run(Runnable body) throws InterruptedException {
        Thread.ofVirtual().name("v").uncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " " + e)).start(body).join();
    }

    public static void main(String[] args) throws Exception {
        crowd();

        Thread parked = Thread.startVirtualThread(VirtualThreads::parkHere);
        awaitState(parked, Thread.State.WAITING);
        System.out.println(ownFrames(parked.getStackTrace()) + " " + Thread.getAllStackTraces().containsKey(parked));
        parked.interrupt();
        parked.join();
        System.out.println(parked.getState() + " " + parked.getStackTrace().length);

        run(() -> {
            Thread self = Thread.currentThread();
            LOCAL.set("mine");
            Thread.yield();
            System.out.println(self.isVirtual() + " " + (self == Thread.currentThread()) + " " + LOCAL.get());
            StackTraceElement[] trace = new Throwable().getStackTrace();
            System.out.println(trace.length + " " + trace[trace.length - 1].getClassName());
        });
        run(() -> System.out.println(Pinned.TEXT));
        run(() -> overflow(0));

        Object lock = new Object();
        AtomicLong inside = new AtomicLong(), clashes = new AtomicLong();
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        long received = 0;
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 20; i++) {
                int value = i;
                executor.submit(() -> {
                    synchronized (lock) {
                        if (inside.incrementAndGet() > 1) clashes.incrementAndGet();
                        Thread.sleep(Duration.ofNanos(100_000));
                        inside.decrementAndGet();
                    }
                    queue.put(value);
                    return null;
                });
            }
            for (int i = 0; i < 20; i++) received += queue.take();
        }
        System.out.println("received " + received + ", clashes " + clashes);
    }
}
