import java.nio.file.Path;
import java.util.*;
import java.util.regex.Pattern;

/** Receivers whose origin shows a few classes, and some whose origin only seems to. */
public class Receivers {
    static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k");
    static final Set<Long> SEEN = new HashSet<>();
    static final Pattern DIGITS = Pattern.compile("[0-9]+");
    static Object sink;
    private final List<Object> items = new ArrayList<>();

    static class Leaky extends ArrayList<Object> {
        @Override public boolean add(Object item) { sink = item; return true; }
    }

    static class Source {
        List<Object> make() { return new ArrayList<>(); }
    }

    static class LeakySource extends Source {
        @Override List<Object> make() { return new Leaky(); }
    }

    class Inner {
        void call() { fromNest(new Leaky()); }
    }

    List<Object> items() { return items; }

    static int constant() { int n = 0; for (String name : NAMES) n += name.length(); return n; }
    static void either(boolean flag) { (flag ? new ArrayList<>() : new LinkedList<>()).add(new int[1]); }
    static void renewed(int n) { List<Object> list = new ArrayList<>(); while (n-- > 0) { if (n == 3) list = new ArrayList<>(); list.add(new int[1]); } }
    void getter() { items().add(new int[1]); }
    private static void helper(List<Object> list, int depth) { list.add(new int[1]); if (depth > 0) helper(list, depth - 1); }
    static void captured() { List<Object> out = new ArrayList<>(); NAMES.forEach(name -> out.add(new int[1])); }
    static void seen(long key) { SEEN.add(key); }
    static boolean matches() { return DIGITS.matcher("12").matches(); }
    static int joined() { return new StringJoiner(",").add("a").toString().length(); }
    static Object path(Path folder) { return folder.resolve("a"); }

    static void eitherLeaks(boolean flag) { (flag ? new ArrayList<>() : new Leaky()).add(new int[1]); }
    static void overridden(Source source) { source.make().add(new int[1]); }
    private static void fromNest(List<Object> list) { list.add(new int[1]); }
    private static void fromHandle(List<Object> list) { list.add(new int[1]); }
    private static void swapped(List<Object> list, List<Object> next) { list.add(new int[1]); if (next != null) swapped(next, null); }
    private static void uncalled(List<Object> list) { list.add(new int[1]); }
    static void open(List<Object> list) { list.add(new int[1]); }

    static void callers(List<List<Object>> lists) {
        helper(new ArrayList<>(), 2);
        fromNest(new ArrayList<>());
        fromHandle(new ArrayList<>());
        lists.forEach(Receivers::fromHandle);
        swapped(new ArrayList<>(), new Leaky());
        open(new ArrayList<>());
    }
}
