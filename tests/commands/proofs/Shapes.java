import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Calls a method COUNT times: Shapes METHOD COUNT. */
public class Shapes {
    record Point(int x, int y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
    }

    static class Table { static final int[] SQUARES = {0, 1, 4, 9}; }
    static class Helper { static void keep(Object item) { shared = item; } }
    interface Unloaded { int size(); }

    static final List<Point> POINTS = new ArrayList<>(List.of(new Point(1, 2), new Point(3, 4)));
    static Object shared;

    static int apply(IntSupplier supplier) { return supplier.getAsInt(); }

    /** Its first call also loads and initializes a class, and links a lambda and a concatenation. */
    static int clean(int number) {
        Point sum = new Point(number, Table.SQUARES[number & 3]);
        for (Point point : POINTS) sum = sum.plus(point);
        Point result = sum;
        return apply(() -> result.x()) + ("n" + number).length();
    }

    static Point origin() { return new Point(0, 0); }
    static int borrows() { return origin().x(); }
    static void leaks() { shared = origin(); }

    static long[] buffer(int length) { return new long[length]; }
    static int large(int number) { return number < 100 ? buffer(2000).length : buffer(4000).length; }

    static void helped(int number) {
        int[] items = new int[4];
        if (number >= 20_000) Helper.keep(items);
    }

    static int unlinked(int number) {
        int[] items = new int[4];
        return number >= 0 ? items.length : ((Unloaded) () -> items.length).size();
    }

    public static void main(String[] args) {
        for (int number = 0; number < Integer.parseInt(args[1]); number++) {
            switch (args[0]) {
                case "clean" -> clean(number);
                case "helped" -> helped(number);
                case "large" -> large(number);
                case "unlinked" -> unlinked(number);
                default -> {
                    leaks();
                    borrows();
                }
            }
        }
    }
}
