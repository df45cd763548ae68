/** The point is stored in a field of a local box, so both live in the frame. */
public class FieldStays {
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

    static int step(int i) {
        Box box = new Box();
        box.point = new Point(i, 1);
        return box.point.x + box.point.y;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) sum += step(i);
        System.out.println(sum);
    }
}
