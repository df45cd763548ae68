import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** The library's locks, queues and barriers, and class initialization that threads race for. */
public class Synchronizers {
    static int count;

    static final class Slow {
        static final int VALUE;

        static {
            Await.attempt("initializer", () -> Thread.sleep(3));
            VALUE = 42;
        }
    }

    static void inThreads(int threadCount, Await.Body body) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < threadCount; i++) threads.add(Await.started("worker", body));
        for (Thread thread : threads) thread.join();
    }

    static void excludes(String label, Await.Body enter, Await.Body leave) throws InterruptedException {
        count = 0;
        inThreads(4, () -> {
            for (int i = 0; i < 25; i++) {
                enter.run();
                int seen = count;
                Thread.yield();
                count = seen + 1;
                leave.run();
            }
        });
        System.out.println(label + " " + count);
    }

    static void carries(BlockingQueue<int[]> queue) throws InterruptedException {
        Await.started("producer", () -> {
            for (int i = 0; i < 200; i++) queue.put(new int[] {i});
        });
        long digest = 0;
        for (int i = 0; i < 200; i++) digest = digest * 31 + queue.take()[0];
        System.out.println(queue.getClass().getSimpleName() + " " + digest);
    }

    public static void main(String[] args) throws Exception {
        ReentrantLock fair = new ReentrantLock(true);
        excludes("fair lock", fair::lock, fair::unlock);
        ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
        excludes("write lock", shared.writeLock()::lock, shared.writeLock()::unlock);
        StampedLock stamped = new StampedLock();
        excludes("stamped lock", stamped::writeLock, stamped::tryUnlockWrite);
        Semaphore semaphore = new Semaphore(1);
        excludes("semaphore", semaphore::acquire, semaphore::release);
        AtomicBoolean taken = new AtomicBoolean();
        excludes("spin lock", () -> {
            while (!taken.compareAndSet(false, true)) Thread.onSpinWait();
        }, () -> taken.set(false));

        carries(new ArrayBlockingQueue<>(3));
        carries(new SynchronousQueue<>());
        carries(new LinkedTransferQueue<>());

        CyclicBarrier barrier = new CyclicBarrier(3, () -> System.out.println("all arrived"));
        Phaser phaser = new Phaser(3);
        inThreads(3, () -> {
            barrier.await();
            for (int i = 0; i < 5; i++) phaser.arriveAndAwaitAdvance();
        });
        System.out.println("phase " + phaser.getPhase());

        Exchanger<String> exchanger = new Exchanger<>();
        Await.started("partner", () -> exchanger.exchange("from the partner"));
        System.out.println(exchanger.exchange("from main"));

        PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out);
        Await.started("writer", () -> {
            out.write("through a pipe".getBytes());
            out.close();
        });
        System.out.println(new String(in.readAllBytes()));

        CountDownLatch rung = new CountDownLatch(1);
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {
                rung.countDown();
            }
        }, 3);
        rung.await();

        inThreads(3, () -> System.out.println(Slow.VALUE));
    }
}
