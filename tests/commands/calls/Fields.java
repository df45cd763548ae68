import java.util.*;

/** Receivers that are read from fields, and parameters. */
public class Fields {
    static Object sink;
    static List<Object> shared = new LinkedList<>();
    private final List<Object> fixed = new ArrayList<>();
    private List<Object> either = new ArrayList<>();
    private List<Object> replaced = new ArrayList<>();
    List<Object> injected;

    class Inner {
        void replace(List<Object> list) { replaced = list; }
    }

    void link() { either = new LinkedList<>(); }

    static void toShared() { shared.add(new int[1]); }
    void toFixed() { fixed.add(new int[1]); }
    void toEither() { either.add(new int[1]); }
    void toReplaced() { replaced.add(new int[1]); }
    void toInjected() { injected.add(new int[1]); }

    static Object fates(int[] read, long unused, Object kept, Object returned, Object[] holder, Object stored, List<?> any) {
        sink = kept;
        holder[0] = stored;
        return read.length + any.size() > 0 ? returned : null;
    }
}
