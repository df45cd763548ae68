/** The point is kept in a local, so it lives in the frame and dies with it. */
public class StaticFieldStays {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static int step(int i) {
        Point point = new Point(i, 1);
        return point.x + point.y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
