/** The point is returned to a caller that only reads it. From inter on, it lives in that caller's frame. */
public class ReturnStays {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static Point make(int i) {
        return new Point(i, 1);
    }

    static int step(int i) {
        Point point = make(i);
        return point.x + point.y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
