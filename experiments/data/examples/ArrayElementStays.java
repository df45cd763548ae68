/** The point is stored in a local array, so both live in the frame. */
public class ArrayElementStays {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static int step(int i) {
        Point[] points = new Point[2];
        points[i & 1] = new Point(i, 1);
        return points[i & 1].x + points[i & 1].y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
