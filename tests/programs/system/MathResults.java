import java.util.function.DoubleUnaryOperator;

public class MathResults {
    static final double[] EDGES = {Double.NaN, Double.NEGATIVE_INFINITY, -2, -1, -0.0, 0, 0.5, 1, 2, 3, Double.POSITIVE_INFINITY};

    /** The first argument is one at which fdlibm is a bit off the correctly rounded result. */
    static void show(String name, DoubleUnaryOperator function, double hard, double... exact) {
        System.out.print(name + " " + function.applyAsDouble(hard));
        for (double x : exact) System.out.print(" " + function.applyAsDouble(x));
        System.out.println();
    }

    public static void main(String[] args) {
        show("sin", Math::sin, 18.0, -0.0, Double.POSITIVE_INFINITY);
        show("cos", Math::cos, 6.0, 0, Double.NaN);
        show("tan", Math::tan, 4.0, -0.0, Double.NEGATIVE_INFINITY);
        show("exp", Math::exp, 1.0, 0, -800, 800);
        show("log", Math::log, 3.0, 1, 0, -1);
        show("log10", Math::log10, 0.75, 1000, 1e22, 0, -1);
        show("pow", x -> Math.pow(x, 1.5), 0.5, 4, -4);
        for (double base : EDGES) {
            for (double exponent : EDGES) System.out.print((float) Math.pow(base, exponent) + " ");
            System.out.println("for " + base);
        }
        System.out.println(Math.fma(0.1, 10, -1) + " " + Math.fma(0.1f, 10f, -1f) + " " + Math.fma(-0.0, 0, -0.0));
    }
}
