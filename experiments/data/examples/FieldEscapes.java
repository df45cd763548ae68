/** The point is stored in a field of a box that outlives the frame, so it goes to the heap. */
public class FieldEscapes {
    static final class Point {
        final int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Box {
        Point point;
    }

    static final Box SHARED = new Box();

    static int step(int i) {
        Box box = SHARED;
        box.point = new Point(i, 1);
        return box.point.x + box.point.y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
