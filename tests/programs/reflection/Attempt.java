import java.util.Arrays;
import java.util.concurrent.Callable;

/** Prints what an action returns or throws, without the addresses and hashes that differ between machines. */
final class Attempt {
    static void show(String label, Callable<?> action) {
        String outcome;
        try {
            Object result = action.call();
            outcome = result instanceof Object[] array ? Arrays.deepToString(array) : String.valueOf(result);
        } catch (Throwable thrown) {
            outcome = thrown + (thrown.getCause() == null ? "" : ", caused by " + thrown.getCause());
        }
        System.out.println(label + ": " + outcome.replaceAll("(0x|@)[0-9a-f]{5,}", "$1"));
    }

    static Object[] sorted(Object[] items) {
        return Arrays.stream(items).map(String::valueOf).sorted().toArray();
    }
}
