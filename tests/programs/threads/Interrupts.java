import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Each way of blocking shows its state, lasts as long as asked, and answers an interrupt. */
public class Interrupts {
    static final Object LOCK = new Object();
    static volatile boolean isSpinning;

    static void waitFor(long milliseconds) throws InterruptedException {
        synchronized (LOCK) {
            LOCK.wait(milliseconds);
        }
    }

    static void parkUntilInterrupted() {
        while (!Thread.currentThread().isInterrupted()) LockSupport.park();
    }

    static void interrupt(String label, Thread.State state, Await.Body body) throws InterruptedException {
        Thread thread = Await.started(label, () -> {
            Await.attempt(label, body);
            System.out.println("  flag " + Thread.interrupted());
            Thread.currentThread().interrupt();
            Await.attempt("  already interrupted", body);
        });
        Await.state(thread, state);
        thread.interrupt();
        thread.join();
    }

    static void lasts(String label, Await.Body body) throws Exception {
        long start = System.nanoTime();
        body.run();
        System.out.println(label + " lasted " + (System.nanoTime() - start >= 10_000_000));
    }

    @SuppressWarnings("deprecation")
    static void stop(String label, Await.Body body) throws InterruptedException {
        if (Runtime.version().feature() > 17) return; // Thread.stop only throws there
        isSpinning = false;
        Thread thread = Await.started(label, () -> {
            try {
                isSpinning = true;
                body.run();
            } catch (ThreadDeath death) {
                System.out.println(label + " stopped");
            }
        });
        while (!isSpinning) Thread.yield();
        Thread.sleep(5);
        thread.stop();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("wait", Thread.State.WAITING, () -> waitFor(0));
        interrupt("timed wait", Thread.State.TIMED_WAITING, () -> waitFor(1_000_000));
        interrupt("join", Thread.State.WAITING, main::join);
        interrupt("park", Thread.State.WAITING, Interrupts::parkUntilInterrupted);
        interrupt("deadline", Thread.State.TIMED_WAITING, () -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.parkUntil(Long.MAX_VALUE);
        });
        interrupt("take", Thread.State.WAITING, () -> new SynchronousQueue<>().take());

        LockSupport.unpark(main);
        LockSupport.park();
        LockSupport.parkNanos(-1);
        LockSupport.parkUntil(1);
        LockSupport.parkUntil(Long.MIN_VALUE);
        int parks = 0;
        for (long deadline = System.currentTimeMillis() + 20; System.currentTimeMillis() < deadline; parks++)
            LockSupport.parkUntil(deadline);
        System.out.println("a deadline took few parks " + (parks < 10));
        Await.attempt("negative sleep", () -> Thread.sleep(-1));

        lasts("sleep", () -> Thread.sleep(10));
        lasts("wait", () -> waitFor(10));
        lasts("join", () -> main.join(11));
        lasts("poll", () -> new SynchronousQueue<>().poll(10, TimeUnit.MILLISECONDS));

        Thread spinner = Await.started("spinner", () -> {
            while (!Thread.interrupted()) Thread.onSpinWait();
        });
        lasts("sleep beside a busy thread", () -> Thread.sleep(10));
        spinner.interrupt();
        spinner.join();

        stop("sleeper", () -> Thread.sleep(1_000_000));
        stop("loop", () -> {
            while (isSpinning) continue;
        });
    }
}
