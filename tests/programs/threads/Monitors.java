import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Monitors exclude, nest, hand over through wait and notify, and survive the move of their objects. */
public class Monitors {
    static int count;
    static volatile boolean satisfied;

    static synchronized void slowIncrement() {
        int seen = count;
        Thread.yield();
        count = seen + 1;
    }

    static void exclusion() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 6; i++)
            threads.add(Await.started("adder", () -> {
                for (int n = 0; n < 200; n++) slowIncrement();
            }));
        for (Thread thread : threads) thread.join();
        System.out.println("count " + count);
    }

    static final class Channel {
        private final ArrayDeque<int[]> items = new ArrayDeque<>();

        synchronized void put(int[] item) throws InterruptedException {
            while (items.size() == 2) wait();
            items.add(item);
            notifyAll();
        }

        synchronized int[] take() throws InterruptedException {
            while (items.isEmpty()) wait();
            notifyAll();
            return items.remove();
        }
    }

    static void handOver() throws InterruptedException {
        Channel channel = new Channel();
        for (int i = 0; i < 3; i++)
            Await.started("producer", () -> {
                for (int n = 1; n <= 500; n++) channel.put(new int[] {n, -n});
            });
        long sum = 0;
        for (int n = 0; n < 1500; n++) {
            int[] item = channel.take();
            sum += 2 * item[0] + item[1];
        }
        System.out.println("sum " + sum);
    }

    static void nestedWaitAcrossCollection() throws InterruptedException {
        boolean[] lock = {false};
        int hash = lock.hashCode();
        Thread waiter = Await.started("waiter", () -> {
            synchronized (lock) {
                synchronized (lock) {
                    while (!lock[0]) lock.wait();
                }
                System.out.println("still held " + Thread.holdsLock(lock));
            }
            System.out.println("then held " + Thread.holdsLock(lock));
        });
        Await.state(waiter, Thread.State.WAITING);
        synchronized (lock) {
            System.gc();
            lock[0] = true;
            lock.notify();
            Await.state(waiter, Thread.State.BLOCKED);
            System.gc();
        }
        waiter.join();
        System.out.println("same hash " + (hash == lock.hashCode()));
    }

    static void lockedBeforeItEscapes() throws InterruptedException {
        StringBuilder lock = new StringBuilder();
        Thread contender;
        synchronized (lock) {
            contender = Await.started("contender", () -> {
                synchronized (lock) {
                    lock.append(" second");
                }
            });
            Await.state(contender, Thread.State.BLOCKED);
            lock.append("first");
        }
        contender.join();
        System.out.println(lock);
    }

    static void waitOnLocal() throws InterruptedException {
        Object lock = new Object();
        Thread collector = Await.started("collector", System::gc);
        synchronized (lock) {
            lock.wait(2);
            System.out.println("local held " + Thread.holdsLock(lock));
        }
        collector.join();
    }

    /** The greedy thread is nearly always inside the monitor when its turn ends. */
    static void noStarvation() throws InterruptedException {
        Object lock = new Object();
        Thread greedy = Await.started("greedy", () -> {
            while (!satisfied)
                synchronized (lock) {
                    for (int i = 0; i < 1000; i++) count++;
                }
        });
        Thread.sleep(1);
        synchronized (lock) {
            satisfied = true;
        }
        greedy.join();
        System.out.println("not starved");
    }

    static synchronized void failInside() {
        throw new IllegalStateException("inside");
    }

    public static void main(String[] args) throws Exception {
        exclusion();
        handOver();
        nestedWaitAcrossCollection();
        lockedBeforeItEscapes();
        waitOnLocal();
        noStarvation();
        Await.started("failing", Monitors::failInside).join();
        slowIncrement();
        Object free = new Object();
        Await.attempt("wait", free::wait);
        Await.attempt("notify", free::notify);
        Await.attempt("notifyAll", free::notifyAll);
        Await.attempt("negative wait", () -> free.wait(-1));
        Await.attempt("holdsLock", () -> Thread.holdsLock(null));
    }
}
