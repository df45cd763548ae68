/** A thread whose stack cannot be had does not start, and the program goes on. */
public class NoStack {
    public static void main(String[] args) throws Exception {
        Thread greedy = new Thread(null, () -> System.out.println("must not run"), "greedy", 1L << 50);
        try {
            greedy.start();
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        System.out.println(greedy.getState() + " " + greedy.isAlive());
        Await.started("modest", () -> System.out.println("a modest thread runs")).join();
    }
}
