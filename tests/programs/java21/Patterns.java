import java.lang.reflect.AccessFlag;
import java.util.List;

/** What javac 21 links through bootstraps, and reflection on method handles. */
public class Patterns {
    sealed interface Shape permits Circle, Square, Kind {}

    record Circle(double radius) implements Shape {}

    record Square(int side, String name, long[] marks) implements Shape {}

    enum Kind implements Shape { FLAT, SOLID }

    record Empty() {}

    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o, String t) {}

    private static long counter = 4;

    static String describe(Object object) {
        return switch (object) {
            case null -> "null";
            case Circle(double radius) when radius > 1 -> "large circle";
            case Circle circle -> circle.toString();
            case Square(int side, String name, long[] marks) -> name + side;
            case Kind kind when kind == Kind.FLAT -> "flat";
            case String text -> text.repeat(2);
            default -> "other";
        };
    }

    private static long twice(long value) {
        return 2 * value;
    }

    public static void main(String[] args) throws Exception {
        for (Object object : new Object[] {null, new Circle(2), new Circle(0.5), new Square(3, "s", null), Kind.FLAT, Kind.SOLID, "ab"})
            System.out.println(describe(object));
        System.out.println(new Empty() + " " + new Every(true, (byte) -1, '\u0100', (short) 2, 3, -4, 0.5f, 1e21, List.of(1), null));
        var twice = Patterns.class.getDeclaredMethod("twice", long.class);
        var field = Patterns.class.getDeclaredField("counter");
        for (int i = 0; i < 200; i++) field.setLong(null, (Long) twice.invoke(null, i) + field.getLong(null) % 7);
        System.out.println(counter + " " + Circle.class.getDeclaredConstructor(double.class).newInstance(1));
        System.out.println(Kind.class.accessFlags() + " " + Patterns.class.accessFlags().contains(AccessFlag.SUPER) + " "
                           + int.class.accessFlags() + " " + Circle[].class.getModifiers());
    }
}
