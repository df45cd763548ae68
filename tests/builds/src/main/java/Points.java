public class Points {
    record Point(int x, int y) {}

    static Point last;

    public static int local(int x) {
        Point point = new Point(x, 1);
        return point.x() + point.y();
    }

    public static int published(int x) {
        last = new Point(x, 1);
        return last.x() + last.y();
    }
}
