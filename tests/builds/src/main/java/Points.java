public class Points {
    static class Point {
        int x, y;
    }

    static Point last;

    public static int local(int x) {
        Point point = new Point();
        point.x = x;
        return point.x + point.y;
    }

    public static int published(int x) {
        last = new Point();
        last.x = x;
        return last.x + last.y;
    }
}
