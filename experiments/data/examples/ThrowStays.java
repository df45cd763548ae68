/** The exception is thrown to a handler that only reads it. Under optimistic, it lives in the handler's frame. */
public class ThrowStays {
    static final class Found extends RuntimeException {
        final int x, y;

        Found(int x, int y) {
            super(null, null, false, false); // no stack trace
            this.x = x;
            this.y = y;
        }
    }

    static void search(int i) {
        throw new Found(i, 1);
    }

    static int step(int i) {
        try {
            search(i);
            return 0;
        } catch (Found found) {
            return found.x + found.y;
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
