// Stress: 0
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** Running out of stack or heap throws an error that the program can catch, as often as it likes. */
public class Overflow {
    static int depth;

    static long plain(long a, double b) {
        depth++;
        return plain(a + 1, b) + 1;
    }

    static synchronized void locked(Object lock) {
        synchronized (lock) {
            locked(lock);
        }
    }

    public static void reflective() throws Throwable {
        try {
            Overflow.class.getMethod("reflective").invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** Each frame that catches the error calls on, with hardly any stack left. */
    static int recovering() {
        try {
            return recovering();
        } catch (StackOverflowError e) {
            return Integer.toString(12345).length();
        }
    }

    static void exhaustHeap() {
        List<long[]> kept = new ArrayList<>();
        while (true)
            kept.add(new long[1 << 18]);
    }

    public static void main(String[] args) throws Throwable {
        try {
            plain(0, 0);
        } catch (StackOverflowError e) {
            System.out.println(e + " " + e.getStackTrace().length + " " + e.getStackTrace()[0].getMethodName());
            System.out.println(depth > 5000);
        }
        try {
            locked(args);
        } catch (StackOverflowError e) {
            System.out.println(Thread.holdsLock(args) + " " + Thread.holdsLock(Overflow.class));
        }
        try {
            reflective();
        } catch (StackOverflowError e) {
            System.out.println("through reflection");
        }
        System.out.println(recovering());
        for (int round = 0; round < 6; round++) {
            try {
                exhaustHeap();
            } catch (OutOfMemoryError e) {
                System.out.println(round == 0 ? e + " at " + e.getStackTrace()[0] : e);
            }
        }
    }
}
