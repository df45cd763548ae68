/** The first call of String.format sets up the locale. */
public class First {
    static Object kept;

    static int fmt(int i) {
        kept = new byte[1];
        int length = String.format("%d", i).length();
        kept = new long[100];
        return length;
    }

    static int twice(int i) {
        kept = new int[2];
        kept = new int[2];
        return new int[] {i}.length;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            if (args[0].equals("fmt"))
                fmt(i);
            else
                twice(i);
            local(i);
        }
    }

    static int local(int i) { return new int[] {i}.length; }
}
