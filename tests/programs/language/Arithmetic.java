/** Every arithmetic, conversion and comparison instruction on edge values, with variable and constant operands. */
public class Arithmetic {
    static final int[] INTS = {0, 1, -1, 2, -7, 31, 32, 33, 64, 127, 128, -129, 32767, 32768, 65535, 65536, 16777217,
            Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 2, -7, 63, 64, 65, 1L << 31, 1L << 32, -(1L << 32) - 1, (1L << 53) + 1,
            0x4000004000000001L, Long.MAX_VALUE, Long.MIN_VALUE};
    static final float[] FLOATS = {0f, -0f, 1f, -1f, 2f, 0.1f, -2.5f, 3e9f, -3e9f, 1e19f, -1e19f, 2147483648f,
            Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY};
    static final double[] DOUBLES = {0d, -0d, 1d, -1d, 0.1, -2.5, 2147483647.5, -2147483648.9, 0x1p63, -0x1p63, 1e300,
            1e-46, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static long digest;

    static void mix(long value) {
        digest = Long.rotateLeft(digest ^ value, 23) * 0x9e3779b97f4a7c15L + 1;
    }

    static void report(String name) {
        System.out.println(name + " " + Long.toHexString(digest));
        digest = 0;
    }

    static int bits(boolean a, boolean b, boolean c, boolean d, boolean e, boolean f) {
        return (a ? 1 : 0) | (b ? 2 : 0) | (c ? 4 : 0) | (d ? 8 : 0) | (e ? 16 : 0) | (f ? 32 : 0);
    }

    static long ints(String name, int a, int b) {
        return switch (name) {
            case "add" -> a + b;
            case "sub" -> a - b;
            case "mul" -> a * b;
            case "div" -> a / b;
            case "rem" -> a % b;
            case "shift" -> (a << b) * 3L + (a >> b) * 5L + (a >>> b);
            case "logic" -> (a & b) * 3L + (a | b) * 5L + (a ^ b) + -a;
            case "compare" -> bits(a < b, a <= b, a == b, a != b, a >= b, a > b) << 12
                    | bits(a < 0, a <= 0, a == 0, a != 0, a >= 0, a > 0) << 6
                    | bits(128 < a, a <= -129, 32768 == a, a != 65535, -7 >= a, a > 32767);
            case "convert" -> (byte) a * 3L + (char) a * 5L + (short) a + Float.floatToIntBits(a)
                    + Double.doubleToLongBits(a);
            default -> (a + 32768) * 3L + (5 - a) + (a - -32768) + a * -3 + a / -1 + a % -1 + a / 8 + a % 8 + (a << 33)
                    + (a >> -1) + (a >>> 32) + (a & -129) + (4 | a) + (a ^ 70000) + (3 << b) + 100 / b;
        };
    }

    static long longs(String name, long a, long b) {
        return switch (name) {
            case "add" -> a + b;
            case "sub" -> a - b;
            case "mul" -> a * b;
            case "div" -> a / b;
            case "rem" -> a % b;
            case "shift" -> (a << b) * 3 + (a >> b) * 5 + (a >>> b);
            case "logic" -> (a & b) * 3 + (a | b) * 5 + (a ^ b) + -a;
            case "compare" -> bits(a < b, a <= b, a == b, a != b, a >= b, a > b) << 6
                    | bits(a < 0, a <= 1, a == 0, a != 1, a >= 0, a > 1);
            case "convert" -> (int) a * 3L + Float.floatToIntBits(a) + Double.doubleToLongBits(a);
            default -> (a + 1) * 3 + (1 - a) + a / -1 + a % -1 + a / 8 + a % 8 + (a << 65) + (a >> -1) + (a >>> 64)
                    + (a & 0xffffffffL) + (1L << b) + 100 / b;
        };
    }

    static long floats(String name, float a, float b) {
        return switch (name) {
            case "add" -> Float.floatToIntBits(a + b);
            case "sub" -> Float.floatToIntBits(a - b);
            case "mul" -> Float.floatToIntBits(a * b);
            case "div" -> Float.floatToIntBits(a / b);
            case "rem" -> Float.floatToIntBits(a % b);
            case "compare" -> bits(a < b, a <= b, a == b, a != b, a >= b, a > b) << 6
                    | bits(!(a < b), !(a <= b), !(a == b), !(a != b), !(a >= b), !(a > b));
            case "convert" -> (int) a * 3L + (long) a + Double.doubleToLongBits(a);
            default -> Float.floatToIntBits(-a) * 3L + Float.floatToIntBits((a + 0f) * 2f - 1f + b * b);
        };
    }

    static long doubles(String name, double a, double b) {
        return switch (name) {
            case "add" -> Double.doubleToLongBits(a + b);
            case "sub" -> Double.doubleToLongBits(a - b);
            case "mul" -> Double.doubleToLongBits(a * b);
            case "div" -> Double.doubleToLongBits(a / b);
            case "rem" -> Double.doubleToLongBits(a % b);
            case "compare" -> bits(a < b, a <= b, a == b, a != b, a >= b, a > b) << 6
                    | bits(!(a < b), !(a <= b), !(a == b), !(a != b), !(a >= b), !(a > b));
            case "convert" -> (int) a * 3L + (long) a + Float.floatToIntBits((float) a);
            default -> Double.doubleToLongBits(-a) * 3 + Double.doubleToLongBits((a + 0d) * 10d - 1d + b * b);
        };
    }

    public static void main(String[] args) {
        for (String name : "add sub mul div rem shift logic compare convert constants".split(" ")) {
            for (int a : INTS)
                for (int b : INTS)
                    try {
                        mix(ints(name, a, b));
                    } catch (ArithmeticException e) {
                        mix(e.getMessage().hashCode());
                    }
            report("int " + name);
            for (long a : LONGS)
                for (long b : LONGS)
                    try {
                        mix(longs(name, a, b));
                    } catch (ArithmeticException e) {
                        mix(e.getMessage().hashCode());
                    }
            report("long " + name);
            if (name.equals("shift") || name.equals("logic"))
                continue;
            for (float a : FLOATS)
                for (float b : FLOATS)
                    mix(floats(name, a, b));
            report("float " + name);
            for (double a : DOUBLES)
                for (double b : DOUBLES)
                    mix(doubles(name, a, b));
            report("double " + name);
        }
    }
}
