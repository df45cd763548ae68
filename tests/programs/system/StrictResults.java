import java.util.Random;
import java.util.function.DoubleBinaryOperator;

/** Prints a hash of each function's bits over special values, the edges of its ranges and seeded arguments. */
public class StrictResults {
    static final double[] EDGES = {0, Double.MIN_VALUE, Double.MIN_NORMAL, 0x1p-54, 0x1p-28, 0.29289, 0.3, 0.41421, 0.4375, 0.5,
        0.6744, 0.78125, 0.975, 1, 2.4375, 22, 709.782712893384, 710.4758600739439, 0x1.b8f8b283f5c7fp-927, 0x1p66,
        0x1.6ac5b262ca1ffp849, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};

    static double[] arguments() {
        Random random = new Random(1);
        double[] all = new double[4000];
        for (int i = 0; i < all.length; i += 2) {
            all[i] = i < 2 * EDGES.length ? EDGES[i / 2] : switch (random.nextInt(4)) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> Math.scalb(random.nextDouble(), random.nextInt(20) - 9);
                case 2 -> (random.nextLong() >> 24 + random.nextInt(40)) * (Math.PI / 2);
                default -> EDGES[random.nextInt(EDGES.length)] * (1 + (random.nextInt() >> random.nextInt(32)) * 0x1p-46);
            };
            all[i + 1] = -all[i];
        }
        return all;
    }

    static final double[] ARGUMENTS = arguments();

    static void show(String name, DoubleBinaryOperator function) {
        long hash = 0;
        int edges = 2 * EDGES.length;
        for (int i = 0; i < edges * edges + ARGUMENTS.length; i++) {
            boolean onEdges = i >= ARGUMENTS.length;
            double x = ARGUMENTS[onEdges ? i % edges : i], y = ARGUMENTS[onEdges ? i / edges % edges : i * 7 % ARGUMENTS.length];
            hash = Long.rotateLeft(hash, 7) * 1000003 + Double.doubleToLongBits(function.applyAsDouble(x, y));
        }
        System.out.println(name + " " + Long.toHexString(hash));
    }

    public static void main(String[] args) {
        show("sin", (x, y) -> StrictMath.sin(x));
        show("cos", (x, y) -> StrictMath.cos(x));
        show("tan", (x, y) -> StrictMath.tan(x));
        show("asin", (x, y) -> StrictMath.asin(x));
        show("acos", (x, y) -> StrictMath.acos(x));
        show("atan", (x, y) -> StrictMath.atan(x));
        show("log", (x, y) -> StrictMath.log(x));
        show("log10", (x, y) -> StrictMath.log10(x));
        show("log1p", (x, y) -> StrictMath.log1p(x));
        show("exp", (x, y) -> StrictMath.exp(x));
        show("expm1", (x, y) -> StrictMath.expm1(x));
        show("sinh", (x, y) -> StrictMath.sinh(x));
        show("cosh", (x, y) -> StrictMath.cosh(x));
        show("tanh", (x, y) -> StrictMath.tanh(x));
        show("sqrt", (x, y) -> StrictMath.sqrt(x));
        show("cbrt", (x, y) -> StrictMath.cbrt(x));
        show("atan2", StrictMath::atan2);
        show("IEEEremainder", StrictMath::IEEEremainder);
        show("pow", StrictMath::pow);
        show("hypot", StrictMath::hypot);
    }
}
