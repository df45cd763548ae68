import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads give up their carriers at monitors, so more of them can block there than there are carriers. */
public class VirtualMonitors {
    static final int COUNT = 300;
    static final Object LOCK = new Object();
    static int entered, waiting;
    static boolean isOpen;

    interface Body {
        void run() throws Exception;
    }

    static class Contended {
        static final int VALUE;

        static {
            synchronized (LOCK) {
                VALUE = 5;
            }
        }
    }

    static Thread start(Body body) {
        return Thread.startVirtualThread(() -> {
            try {
                body.run();
            } catch (Exception failure) {
                System.out.println(failure + " holding " + Thread.holdsLock(LOCK));
            }
        });
    }

    static List<Thread> startAll(Thread.State state, Body body) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) threads.add(start(body));
        for (Thread thread : threads) awaitState(thread, state);
        return threads;
    }

    static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static synchronized void count(int[] local) {
        Thread.yield();
        entered += local[0];
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        Thread owner = start(() -> {
            synchronized (LOCK) {
                gate.await();
            }
        });
        awaitState(owner, Thread.State.WAITING);
        List<Thread> threads = startAll(Thread.State.BLOCKED, () -> {
            int[] local = {1};
            synchronized (LOCK) {
                entered += local[0];
            }
        });
        System.gc();
        gate.countDown();
        threads.add(start(() -> System.out.println("pinned " + Contended.VALUE)));
        for (Thread thread : threads) thread.join();
        System.out.println("entered " + entered);

        threads = startAll(Thread.State.WAITING, () -> {
            synchronized (LOCK) {
                synchronized (LOCK) {
                    while (!isOpen) LOCK.wait();
                }
                waiting += Thread.holdsLock(LOCK) ? 1 : 0;
            }
        });
        threads.getFirst().interrupt();
        threads.getFirst().join();
        synchronized (LOCK) {
            isOpen = true;
            LOCK.notifyAll();
        }
        for (Thread thread : threads) thread.join();
        System.out.println("notified " + waiting);

        start(() -> {
            synchronized (LOCK) {
                LOCK.wait(2);
                LockSupport.parkNanos(1000);
                System.out.println("timed out holding " + Thread.holdsLock(LOCK));
            }
        }).join();

        threads.clear();
        for (int i = 0; i < COUNT; i++) threads.add(start(() -> count(new int[] {2})));
        for (Thread thread : threads) thread.join();
        System.out.println("entered " + entered);
    }
}
