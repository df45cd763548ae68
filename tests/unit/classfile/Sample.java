/** The tests rely on this file's line numbers. */
public class Sample implements Runnable {
    static final long BIG = 1L << 40;

    public void run() {
        Runnable task = () -> {};
        try {
            task.run();
        } catch (IllegalStateException e) {
            throw new Error("größe");
        }
    }
}
