import java.util.Arrays;

/** Fields, arrays, switches, calls and type tests, and expressions that change a local while its old value is in use. */
public class Operands {
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    Object o;
    static byte sb;
    static char sc;
    static short ss;
    static long sj;
    static double sd;

    interface Shape {
        default String name() {
            return "shape";
        }
    }

    interface Round extends Shape {
        default String name() {
            return "round " + Shape.super.name();
        }
    }

    static class Base implements Shape {}

    static class Disc extends Base implements Round {}

    static class Ring extends Disc {
        public String name() {
            return "ring " + super.name();
        }
    }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void changedLocals(int x, long y, Object p, Object q) {
        show(x + x++ + x, x - (x = 10) - x, x++ * ++x, x);
        show(y + y++ + y, y - (y = 10) - y, y);
        show(p == (p = q), p == q);
        int[] array = {0, 1, 2, 3}, other = {9, 9, 9, 9}, first = array;
        x = 1;
        array[x++] = x++;
        array[x] = x = 0;
        array[(array = other)[0] - 9] = 7;
        show(first, other, x + (x > 0 ? x-- : x++) + x);
        x += 30000;
        x -= 32768;
        x = x++;
        show(x);
    }

    static void duplicates(Operands t) {
        long[] longs = {5};
        double[] doubles = {1.5};
        byte[] bytes = {127};
        char[] chars = {65535};
        short[] shorts = {32767};
        float[] floats = {0.5f};
        boolean[] flags = {true};
        show(longs[0]++, longs[0] <<= 33, doubles[0] *= 3, bytes[0]++, bytes[0], (int) ++chars[0], ++shorts[0],
                floats[0]--, floats[0], flags[0] ^= true);
        show(t.z |= true, t.b -= 129, (int) --t.c, t.s += 40000, t.i++, t.j--, t.j, t.f += 0.25f, t.d = t.j, t.o = "o");
        show(sb += 200, (int) (sc -= 2), ss = (short) 70000, sj = ++sj << 40, sd--, sd, sb, (int) sc, t.b, t.s);
    }

    static int dense(int key) {
        switch (key) {
            case -2: return 1;
            case -1:
            case 0: key += 5;
            case 2: return key + 10;
            default: return -1;
        }
    }

    static int sparse(int key) {
        switch (key) {
            case Integer.MIN_VALUE: return 1;
            case -1000: return 2;
            case 0: return 3;
            case Integer.MAX_VALUE: return 4;
            default: return -1;
        }
    }

    static int denseAtTheTop(int key) {
        switch (key) {
            case Integer.MAX_VALUE - 2: return 1;
            case Integer.MAX_VALUE - 1: return 2;
            case Integer.MAX_VALUE: return 3;
            default: return -1;
        }
    }

    String many(byte a, long b, Object c, double d, char e, float f, long g, boolean h, short k, String l) {
        return Arrays.asList(i, a, b, c, d, e, f, g, h, k, l).toString();
    }

    static void types(Object value) {
        show(value instanceof Object[], value instanceof Shape[], value instanceof Base[][], value instanceof int[],
                value instanceof Cloneable, value instanceof java.io.Serializable[], value instanceof Round,
                value instanceof Disc);
    }

    public static void main(String[] args) {
        changedLocals(3, 1L << 40, "p", "q");
        Operands operands = new Operands();
        duplicates(operands);
        for (int key : new int[] {Integer.MIN_VALUE, -1000, -3, -2, -1, 0, 1, 2, 3, Integer.MAX_VALUE})
            show(dense(key), sparse(key), denseAtTheTop(key));
        show(operands.many((byte) -1, 1L << 50, "c", 0.25, 'e', 1.5f, -2, true, (short) -9, null));
        for (Shape shape : new Shape[] {new Base(), new Disc(), new Ring(), new Base()})
            show(shape.name());
        for (Object value : new Object[] {null, new int[0], new int[0][], new Ring[0], new Disc[0][], new Round[0],
                new Ring(), new Base()})
            types(value);
        show(new int[2][3], new String[1][2][], new long[0][5], new boolean[1][1][1]);
    }
}
