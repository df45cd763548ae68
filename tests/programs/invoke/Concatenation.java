public class Concatenation extends Show {
    record Noisy(StringBuilder log, String text) {
        @Override public String toString() {
            log.append(text);
            return text;
        }
    }
    static class Failing {
        @Override public String toString() { throw new IllegalStateException(); }
    }

    static String escaped(String text) {
        StringBuilder plain = new StringBuilder();
        for (char c : text.toCharArray())
            plain.append(c >= ' ' && c < 127 ? String.valueOf(c) : "\\" + Integer.toHexString(c));
        return plain.toString();
    }

    static void primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
        show("all", () -> escaped(z + "," + b + c + s + " " + i + j + "/" + f + d));
        show("alone", () -> escaped(String.join("|", "" + z, "" + b, "" + c, "" + s, "" + i, "" + j, "" + f, "" + d)));
        show("one side", () -> escaped(String.join("|", "a" + i, j + "b", "c" + c, d + "d", "\u00e9" + z, f + "\u20ac")));
    }

    static void references(String empty, String text, String absent, Object object, char[] none) {
        show("null", () -> absent + absent + "|" + ("" + absent) + (absent + text) + (object + absent) + none);
        show("fresh", () -> (empty + text == text) + " " + (text + empty == text) + " " + ("" + text == text));
        show("tags", () -> escaped("\1" + text + "\2\0" + object + "\ud83d\ude00"));
        show("compact", () -> (text + "\u00ff" + 1).equals(new StringBuilder(text).append("\u00ff1").toString()));
        StringBuilder log = new StringBuilder();
        show("order", () -> new Noisy(log, "a") + "-" + new Noisy(log, "b") + new Noisy(log, null) + " " + log);
        show("compound", () -> {
            Object[] cell = {1};
            cell[0] += text;
            return cell[0];
        });
    }

    /** javac splits a concatenation that needs more than 200 slots. */
    static String many(long a) {
        return "" + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
               + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
               + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
               + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a;
    }

    public static void main(String[] args) {
        primitives(true, Byte.MIN_VALUE, 'x', Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, Float.NaN, -0.0);
        primitives(false, (byte) 1, '\u4e16', (short) 2, 0, Long.MAX_VALUE, 1e10f, 1e-7);
        references("", "text", null, 4.5, null);
        show("many", () -> many(7));
        Failing failing = new Failing();
        showStack("one operand", () -> "" + failing);
        showStack("two", () -> "a" + failing);
        showStack("three", () -> "a" + failing + args.length);
    }
}
