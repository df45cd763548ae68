import java.util.*;

/** Sums amounts by account. */
public class Ledger {
    private final Map<String, Long> totals = new TreeMap<>();

    /** Adds to an account. See {@link Map#merge}. */
    public void add(String account, long amount) { totals.merge(account, amount * 100, Long::sum); }

    public static void main(String[] args) {
        new Ledger().add("cash", 5);
    }
}
