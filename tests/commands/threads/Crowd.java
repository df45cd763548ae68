import java.util.concurrent.Phaser;

/** More platform threads than there are regions, each holding an object of its own while all are alive. */
public class Crowd {
    static final int COUNT = 1500;
    static final Phaser ALL = new Phaser(COUNT);
    static long total;

    static void hold(int number) {
        short[] own = {(short) number, 1};
        ALL.arriveAndAwaitAdvance();
        synchronized (Crowd.class) {
            total += own[0] + own[1];
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[COUNT];
        for (int i = 0; i < COUNT; i++) {
            int number = i;
            threads[i] = new Thread(() -> hold(number));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(total);
    }
}
