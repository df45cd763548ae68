/** The point is assigned to a static field, so it outlives its frame and goes to the heap. */
public class StaticFieldEscapes {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static Point latest;

    static int step(int i) {
        Point point = new Point(i, 1);
        latest = point;
        return point.x + point.y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
