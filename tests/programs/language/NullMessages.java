import java.util.function.Function;

/** What a NullPointerException says about the expression that was null. */
public class NullMessages {
    static NullMessages shared;
    static int[] indexes = {0};
    NullMessages next;
    long wide;
    Object[][] grid = new Object[200][];

    static NullMessages none(String text, StringBuilder builder, int[][] numbers, Object any, Thread thread) {
        return null;
    }

    static int zero() {
        return 0;
    }

    void fail(int kind, NullMessages parameter) {
        Object object = null;
        double[] doubles = null;
        boolean[] flags = null;
        NullMessages loop = new NullMessages();
        loop.next = loop;
        switch (kind) {
            case 0 -> object.toString();
            case 1 -> parameter.wide = 1;
            case 2 -> wide = next.wide;
            case 3 -> shared.fail(1, null);
            case 4 -> doubles[0] = 1;
            case 5 -> wide = flags[0] ? 1 : 0;
            case 6 -> wide = doubles.length;
            case 7 -> throw (RuntimeException) object;
            case 8 -> {
                synchronized (object) {
                    wide++;
                }
            }
            case 9 -> none("", null, null, null, null).wide++;
            case 10 -> grid[kind][0] = "";
            case 11 -> grid[130][0].hashCode();
            case 12 -> grid[indexes[zero()]][0].hashCode();
            case 13 -> grid[kind + 1][0].hashCode();
            case 14 -> (kind > 0 ? next : shared).wide = 2;
            case 15 -> loop.next.next.next.next.next.next.grid[0][0] = "";
            case 16 -> new NullMessages().next.wide = 3;
            case 17 -> wide = (Integer) object;
            case 18 -> ((Comparable<String>) null).compareTo("");
            case 19 -> doubles.clone();
            case 20 -> throw new NullPointerException();
            case 21 -> throw new NullPointerException("given");
            case 22 -> ((Function<Object, String>) Object::toString).apply(null);
            case 23 -> System.arraycopy(null, 0, null, 0, 0);
            case 24 -> (new Object[1][])[0][0] = "";
            case 25 -> "".concat(null);
            default -> {
                try {
                    object.hashCode();
                } catch (NullPointerException e) {
                    throw (NullPointerException) e.fillInStackTrace();
                }
            }
        }
    }

    public static void main(String[] args) {
        for (int kind = 0; kind <= 26; kind++) {
            try {
                new NullMessages().fail(kind, null);
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
