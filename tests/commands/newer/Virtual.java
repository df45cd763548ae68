import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

/** Virtual threads that work, or are stuck. The argument says which. */
public class Virtual {
    static final int THREADS = 20, ROUNDS = 5;
    static final ReentrantLock LEFT = new ReentrantLock(), RIGHT = new ReentrantLock();
    static final Semaphore GATE = new Semaphore(0);
    static long[] kept;
    static int total;

    static int step(int round) throws InterruptedException {
        short[] local = {(short) round, 1};
        if (round % 2 == 0) Thread.yield();
        else Thread.sleep(1);
        kept = new long[1];
        return local[0] + local[1];
    }

    static void work() {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                int result = step(round);
                synchronized (Virtual.class) {
                    total += result;
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void lockBoth(ReentrantLock first, ReentrantLock second) {
        first.lock();
        while (!second.isLocked()) Thread.yield();
        second.lock();
    }

    static void awaitGate() {
        GATE.acquireUninterruptibly();
    }

    public static void main(String[] args) throws Exception {
        List<Thread> threads = new ArrayList<>();
        switch (args[0]) {
            case "work" -> {
                for (int i = 0; i < THREADS; i++) threads.add(Thread.startVirtualThread(Virtual::work));
            }
            case "cycle", "cycleBesideInput" -> {
                threads.add(Thread.ofVirtual().name("left").start(() -> lockBoth(LEFT, RIGHT)));
                threads.add(Thread.ofVirtual().name("right").start(() -> lockBoth(RIGHT, LEFT)));
                if (args[0].endsWith("Input")) System.exit(System.in.read() + 1);
            }
            default -> {
                threads.add(Thread.ofVirtual().name("waiter").start(Virtual::awaitGate));
                while (threads.getFirst().getState() != Thread.State.WAITING) Thread.yield();
                System.out.println("ready");
                System.in.read();
                GATE.release();
            }
        }
        for (Thread thread : threads) thread.join();
        System.out.println(total);
    }
}
