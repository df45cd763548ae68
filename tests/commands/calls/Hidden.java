import java.util.*;

/** Methods with no allocation site, which allocate on every call. */
public class Hidden {
    static final Map<Integer, Long> COUNTS = new HashMap<>();
    static final List<String> LOG = new ArrayList<>();

    static void count(int key) { COUNTS.put(key, COUNTS.getOrDefault(key, 0L) + 1); }
    static void log(String line) { LOG.add(line.substring(1).toUpperCase()); }
}
