import java.util.Arrays;
import java.util.Random;

/** The superclass and driver of the classes that random_code.py writes: Subject COUNT ROUNDS [verbose]. */
public abstract class Subject {
    public interface Leaf {
        int leaf(int value);
    }

    static final int LENGTH = 8;
    static final long[] EDGES = {0, 1, -1, 2, 3, 7, 8, 31, 32, 63, 128, -129, 32768, 65535, 1L << 31, (1L << 31) - 1,
            1L << 32, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] REALS = {0d, -0d, 1, -2.5, 0.1, 3e9, -1e19, 1e300, Double.NaN, Double.NEGATIVE_INFINITY};
    static long digest;
    static int exceptions;
    static boolean verbose;

    public boolean fieldZ;
    public byte fieldB;
    public char fieldC;
    public short fieldS;
    public int fieldI;
    public long fieldJ;
    public float fieldF;
    public double fieldD;
    public boolean[] arrayZ = new boolean[LENGTH];
    public byte[] arrayB = {1, -1, 127, -128, 0, 5, 6, 7};
    public char[] arrayC = {1, 65535, 32768, 127, 0, 5, 6, 7};
    public short[] arrayS = {1, -1, 32767, -32768, 0, 5, 6, 7};
    public int[] arrayI = {1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 0, 5, 6, 7};
    public long[] arrayJ = Arrays.copyOfRange(EDGES, EDGES.length - LENGTH, EDGES.length);
    public float[] arrayF = {0f, -0f, 1, -2.5f, 0.1f, 3e9f, Float.NaN, Float.MAX_VALUE};
    public double[] arrayD = Arrays.copyOfRange(REALS, 1, 1 + LENGTH);
    public static boolean staticZ;
    public static byte staticB;
    public static char staticC;
    public static short staticS;
    public static int staticI;
    public static long staticJ;
    public static float staticF;
    public static double staticD;

    public abstract void run(int first, int second, long wide, float single, double real);

    public static void mix(long value) {
        digest = (digest ^ digest >>> 29 ^ value) * 0x9e3779b97f4a7c15L + 1;
        if (verbose)
            System.out.println(value + " " + new Throwable().getStackTrace()[1]);
    }

    public static void mix(double value) {
        mix(Double.doubleToLongBits(value));
    }

    /** A line number is the offset of its instruction, so this pins down where every frame stood. */
    public static void caught(Throwable e) {
        exceptions++;
        if (verbose)
            e.printStackTrace(System.out);
        mix(e.toString().hashCode());
        for (StackTraceElement frame : e.getStackTrace())
            mix(frame.getMethodName().hashCode() * 65536L + frame.getLineNumber());
    }

    void mixFields() {
        for (long value : new long[] {fieldZ ? 1 : 0, fieldB, fieldC, fieldS, fieldI, fieldJ, staticZ ? 1 : 0, staticB,
                staticC, staticS, staticI, staticJ, Arrays.hashCode(arrayZ), Arrays.hashCode(arrayB),
                Arrays.hashCode(arrayC), Arrays.hashCode(arrayS), Arrays.hashCode(arrayI), Arrays.hashCode(arrayJ),
                Arrays.hashCode(arrayF), Arrays.hashCode(arrayD),
                Arrays.hashCode(new double[] {fieldF, fieldD, staticF, staticD})})
            mix(value);
    }

    /** The subclass is loaded halfway, when calls have long had a single target. */
    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[1]);
        verbose = args.length > 2;
        for (int index = 0; index < Integer.parseInt(args[0]); index++) {
            Random random = new Random(index);
            digest = exceptions = 0;
            for (int round = 0; round < rounds; round++) {
                String name = (round > rounds / 2 && round % 2 == 0 ? "Late" : "Early") + index;
                Subject subject = (Subject) Class.forName(name).getConstructor().newInstance();
                subject.run(random.nextInt(LENGTH), (int) EDGES[random.nextInt(EDGES.length)],
                        EDGES[random.nextInt(EDGES.length)], (float) REALS[random.nextInt(REALS.length)],
                        REALS[random.nextInt(REALS.length)]);
                subject.mixFields();
            }
            System.out.println(index + " " + exceptions + " " + Long.toHexString(digest));
        }
    }
}
