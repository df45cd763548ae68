/** The point is passed to a method that only reads it. From inter on, it lives in its own frame. */
public class ArgumentStays {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static int measure(Point point) {
        return point.x + point.y;
    }

    static int step(int i) {
        return measure(new Point(i, 1));
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
