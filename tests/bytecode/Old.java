import java.io.IOException;
import java.io.Reader;
import java.util.Stack;
import java.util.Vector;

/** Java 1.3, for which ecj compiles `finally` to jsr and ret. */
public class Old {
    static int steps;

    static int nested(int n) {
        try {
            try {
                if (n == 0) return 1;
                if (n == 1) throw new IllegalStateException("one");
            } finally {
                steps += 1;
                try {
                    steps += 10 / (n - 2);
                } catch (ArithmeticException e) {
                    steps += 100;
                } finally {
                    steps += 1000;
                }
            }
        } catch (IllegalStateException e) {
            return e.getMessage().length();
        } finally {
            steps *= 2;
        }
        return -1;
    }

    static long leaves(long total) {
        for (int i = 0; i < 6; i++) {
            try {
                total += i;
                if (i % 2 == 0) continue;
            } finally {
                if (i == 1) continue;
                if (i == 4) break;
                total *= 3;
            }
        }
        return total;
    }

    static String merges(boolean flag) {
        Vector items = flag ? new Stack() : new Vector();
        Object[] texts = flag ? (Object[]) new String[] {"a"} : new StringBuffer[] {new StringBuffer("b")};
        synchronized (items) {
            try {
                items.addElement(texts[0]);
                return items.toString();
            } finally {
                items.removeAllElements();
            }
        }
    }

    static double closes(Reader reader) throws IOException {
        double sum = 0;
        try {
            for (int c; (c = reader.read()) >= 0;) sum += c / 2.0;
            return sum;
        } finally {
            reader.close();
        }
    }

    public static void main(String[] args) throws IOException {
        for (int n = 0; n < 4; n++) System.out.println(nested(n) + " " + steps);
        System.out.println(leaves(1) + merges(true) + merges(false) + closes(new java.io.StringReader("ab")));
    }
}
