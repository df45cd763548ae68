/** Prints what depends on exactly where threads yield, and on exactly where the stack overflows. */
public class Schedule {
    static long trail;
    static int depth;

    static void mark(int who) {
        trail = trail * 31 + who;
    }

    static int withoutLoops(int who, int n) {
        mark(who);
        return n < 2 ? n : withoutLoops(who, n - 1) + withoutLoops(who, n - 2);
    }

    static void withLoops(int who) {
        for (int i = 0; i < 200_000; i++)
            for (int k = i % 3; k > 0; k--) mark(who);
    }

    static void withWork(int who) {
        int[] from = new int[3000];
        for (int i = 0; i < 5000; i++) {
            System.arraycopy(from, 0, new int[200 + i % 2500], 0, 200);
            mark(who);
        }
    }

    static synchronized void withLock(int who) {
        for (int i = 0; i < 300; i++) mark(who);
    }

    static int step(int n) {
        depth++;
        return descend(n + 1);
    }

    static int descend(int n) {
        return step(n) + 1;
    }

    public static void main(String[] args) throws InterruptedException {
        Runnable contender = () -> {
            for (int i = 0; i < 2000; i++) withLock(i);
        };
        Thread[] threads = {new Thread(() -> withoutLoops(1, 27)), new Thread(() -> withLoops(2)),
                            new Thread(() -> withWork(3)), new Thread(contender), new Thread(contender)};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(trail);
        for (int i = 0; i < 3; i++) {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                System.out.println(depth);
            }
        }
    }
}
