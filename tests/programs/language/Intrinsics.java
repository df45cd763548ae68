import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Calls each library method that has a C version with seeded good and bad arguments, and prints a digest for each. */
public class Intrinsics {
    static final Random RANDOM = new Random(7);
    static final Map<String, long[]> DIGESTS = new TreeMap<>();
    static final String[] ALPHABETS = {"ab", "a\0", "ab\u007f\u0080\u00ff", "ab\u0100\u6162"};
    static final double[] DOUBLES = {0, -0.0, 0.5, -0.5, 2, -2.5, 1e300, Double.MIN_VALUE, Double.NaN, -1 / 0.0};

    static void check(String name, Supplier<Object> call) {
        String outcome;
        try {
            outcome = String.valueOf(call.get());
        } catch (RuntimeException thrown) {
            outcome = thrown.getClass() + " " + thrown.getStackTrace()[0].getMethodName();
        }
        long[] digest = DIGESTS.computeIfAbsent(name, key -> new long[1]);
        for (char c : outcome.toCharArray()) digest[0] = digest[0] * 1_000_003 + c;
    }

    static String text(int longest) {
        String alphabet = ALPHABETS[RANDOM.nextInt(ALPHABETS.length)];
        char[] chars = new char[RANDOM.nextInt(longest + 1)];
        for (int i = 0; i < chars.length; i++) chars[i] = alphabet.charAt(RANDOM.nextInt(alphabet.length()));
        return RANDOM.nextInt(40) == 0 ? null : new String(chars);
    }

    static int index() {
        return RANDOM.nextInt(30) > 0 ? RANDOM.nextInt(14) - 2 : RANDOM.nextBoolean() ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }

    static void strings(String s, String t, int i, int j, char c) {
        check("length", () -> s.length());
        check("charAt", () -> (int) s.charAt(i));
        check("hashCode", () -> s.hashCode() + " " + s.hashCode());
        check("equals", () -> s.equals(t) + " " + s.equals(new String(s.toCharArray())) + " " + s.equals(i));
        check("compareTo", () -> s.compareTo(t));
        check("startsWith", () -> s.startsWith(t, i) + " " + s.endsWith(t));
        check("indexOf", () -> s.indexOf(c, i) + " " + s.indexOf(t) + " " + s.indexOf(t, i));
        check("lastIndexOf", () -> s.lastIndexOf(c, i) + " " + s.lastIndexOf(c + 256) + " " + s.lastIndexOf(-1));
        check("concat", () -> s.concat(t));
        check("append", () -> new StringBuilder(i & 15).append(c).append(s).append(c).append(t));
        check("append", () -> new StringBuffer(j & 15).append(s).append(c).append(t));
        check("getChars", () -> {
            char[] target = new char[10];
            s.getChars(0, i, target, j);
            return new String(target, 1, 8);
        });
        check("encode", () -> StandardCharsets.UTF_8.encode(java.nio.CharBuffer.wrap(s.toCharArray())).limit());
        check("decode", () -> new String(s.getBytes(StandardCharsets.ISO_8859_1), i, j, StandardCharsets.UTF_8));
    }

    static void arrays(String s, String t, int i, int j, long bits) {
        byte[] bytes = s == null ? null : s.getBytes(StandardCharsets.ISO_8859_1);
        char[] chars = s == null ? null : s.toCharArray(), others = t == null ? null : t.toCharArray();
        int[] ints = s == null ? null : s.chars().toArray();
        long[] longs = new long[9];
        Object[] objects = new String[] {s, t, s, t, s, t, s, t, s};
        check("Arrays.hashCode", () -> Arrays.hashCode(bytes) + " " + Arrays.hashCode(chars) + " " + Arrays.hashCode(ints));
        check("Arrays.equals", () -> Arrays.equals(chars, others) + " " + Arrays.equals(ints, ints.clone()));
        check("fill", () -> { Arrays.fill(bytes, i, j, (byte) bits); return Arrays.toString(bytes); });
        check("fill", () -> { Arrays.fill(chars, (char) bits); return Arrays.hashCode(chars); });
        check("fill", () -> { Arrays.fill(ints, i, j, (int) bits); return Arrays.toString(ints); });
        check("fill", () -> { Arrays.fill(longs, i, j, bits); return Arrays.toString(longs); });
        check("fill", () -> { Arrays.fill(objects, i, j, bits < 0 ? null : bits > 9 ? t : bits); return Arrays.asList(objects); });
        check("Arrays.equals", () -> Arrays.equals(longs, new long[9]));
    }

    static void numbers(long bits, double value) {
        int low = (int) bits;
        check("int", () -> Integer.numberOfLeadingZeros(low) + " " + Integer.numberOfTrailingZeros(low) + " " + Integer.bitCount(low));
        check("long", () -> Long.numberOfLeadingZeros(bits) + " " + Long.numberOfTrailingZeros(bits) + " " + Long.bitCount(bits));
        check("double", () -> Math.sqrt(value) + " " + Math.floor(value) + " " + Math.ceil(value));
    }

    public static void main(String[] args) {
        for (int round = 0; round < 400; round++) {
            long bits = RANDOM.nextLong() << RANDOM.nextInt(64) >> RANDOM.nextInt(64);
            strings(text(9), text(2), index(), index(), "ab\u00ff\u0161".charAt(RANDOM.nextInt(4)));
            arrays(text(9), text(2), index(), index(), bits);
            numbers(bits, DOUBLES[round % DOUBLES.length]);
        }
        DIGESTS.forEach((name, digest) -> System.out.println(name + " " + digest[0]));
    }
}
