public class Limits {
    static int depth;

    static void small() {
        depth++;
        small();
    }

    static void large(long a, long b, long c, long d) {
        depth++;
        large(a, b, c, d);
    }

    static void measure(String label, Runnable recursion) {
        depth = 0;
        try {
            recursion.run();
        } catch (StackOverflowError caught) {
            System.out.println(label + " frames: StackOverflowError at depth " + depth);
        }
    }

    public static void main(String[] args) {
        measure("small", Limits::small);
        measure("large", () -> large(1, 2, 3, 4));
        try {
            System.out.println(new long[1 << 30].length);
        } catch (OutOfMemoryError caught) {
            System.out.println("8 GiB array: " + caught);
        }
        try {
            new Thread(null, null, "greedy", 1L << 60).start();
        } catch (OutOfMemoryError caught) {
            System.out.println("1 EiB stack: " + caught.getClass().getName());
        }
    }
}
