import java.util.*;
import java.util.function.*;

/**
 * Everyday methods whose objects never escape: JitCases NAME CALLS [measure]. With "measure" it prints the bytes of a
 * call after warm-up. A comment gives the obstacles that are true of a method, for a JDK whose C2 leaves its objects.
 */
public class JitCases {
    record P(int x, int y) {}
    sealed interface Shape permits A, B, C, D { int f(P p); }
    static final class A implements Shape { public int f(P p) { return p.x; } }
    static final class B implements Shape { public int f(P p) { return p.y; } }
    static final class C implements Shape { public int f(P p) { return p.x + p.y; } }
    static final class D implements Shape { public int f(P p) { return p.x - p.y; } }

    static final Shape[] SHAPES = {new A(), new B(), new C(), new D()};
    static final List<Integer> LIST = new ArrayList<>(List.of(1, 2, 3, 4));
    static final Map<Integer, String> MAP = new HashMap<>(Map.of(1000, "a", 1001, "b"));
    static final Map<P, String> POINTS = new HashMap<>(Map.of(new P(1, 1), "a"));
    static final String[] NAMES = {"a", null, "bcd", "ef"};
    static Object sink;

    static int sum(int... v) { return v[0] + v[1] + v[2]; }
    static P divmod(int a) { return new P(a / 7, a % 7); }
    static int apply(IntUnaryOperator f, int v) { return f.applyAsInt(v); }

    static int big(P p) {
        int h = p.x;
        h = h * 31 + (p.y ^ h >>> 1); h = h * 33 + (p.y ^ h >>> 2); h = h * 35 + (p.y ^ h >>> 3);
        h = h * 37 + (p.y ^ h >>> 4); h = h * 39 + (p.y ^ h >>> 5); h = h * 41 + (p.y ^ h >>> 6);
        h = h * 43 + (p.y ^ h >>> 7); h = h * 45 + (p.y ^ h >>> 8); h = h * 47 + (p.y ^ h >>> 9);
        h = h * 49 + (p.y ^ h >>> 10); h = h * 51 + (p.y ^ h >>> 11); h = h * 53 + (p.y ^ h >>> 12);
        h = h * 55 + (p.y ^ h >>> 13); h = h * 57 + (p.y ^ h >>> 1); h = h * 59 + (p.y ^ h >>> 2);
        h = h * 61 + (p.y ^ h >>> 3); h = h * 63 + (p.y ^ h >>> 4); h = h * 65 + (p.y ^ h >>> 5);
        h = h * 67 + (p.y ^ h >>> 6); h = h * 69 + (p.y ^ h >>> 7); h = h * 71 + (p.y ^ h >>> 8);
        h = h * 73 + (p.y ^ h >>> 9); h = h * 75 + (p.y ^ h >>> 10); h = h * 77 + (p.y ^ h >>> 11);
        h = h * 79 + (p.y ^ h >>> 12); h = h * 81 + (p.y ^ h >>> 13); h = h * 83 + (p.y ^ h >>> 1);
        h = h * 85 + (p.y ^ h >>> 2); h = h * 87 + (p.y ^ h >>> 3); h = h * 89 + (p.y ^ h >>> 4);
        return h;
    }

    static int iterator(int i) { int s = 0; for (Integer v : LIST) s += v; return s + i; }
    static int optional(int i) { return Optional.ofNullable(NAMES[i & 3]).map(String::length).orElse(0); } // obstacle: merge
    static int varargs(int i) { return sum(i, i + 1, i + 2); }
    static int objectsHash(int i) { return Objects.hash(i, i + 1000); } // obstacle: variable index, merge
    static int boxedKey(int i) { return MAP.get(1000 + (i & 1)).length(); }
    static int recordKey(int i) { return POINTS.containsKey(new P(i & 1, 1)) ? 1 : 0; }
    static int builder(int i) { return new StringBuilder().append("k").append(i).toString().length(); } // obstacle: variable length
    static int merge(int i) { P p = (i & 1) == 0 ? new P(i, 1) : new P(1, i); return p.x + p.y; } // obstacle: merge
    static int array65(int i) { int[] a = new int[65]; a[3] = i; return a[3] + a[64]; } // obstacle: long array
    static int arrayIndex(int i) { int[] a = new int[8]; a[i & 7] = i; return a[(i >> 3) & 7]; } // obstacle: variable index
    static int bigCallee(int i) { return big(new P(i, 2)); } // obstacle: not inlined
    static int megamorphic(int i) { return SHAPES[i & 3].f(new P(i, 2)); } // obstacle: many receivers
    static int recordReturn(int i) { P p = divmod(i); return p.x + p.y; }
    static int lambda(int i) { return apply(v -> v + i, 3); }
    static int stream(int i) { return LIST.stream().mapToInt(v -> v + i).sum(); } // obstacle: not inlined, carried round a loop
    static int loopCarried(int i) { P p = new P(0, 0); for (int k = 0; k < (i & 3) + 2; k++) p = new P(p.x + k, p.y + i); return p.x + p.y; } // obstacle: carried round a loop
    static int rareEscape(int i) { P p = new P(i, 2); if (i < 0) sink = p; return p.x + p.y; }
    static int errorMessage(int i) { P p = new P(i, 2); if (p.x < 0) throw new IllegalArgumentException("bad " + p); return p.x + p.y; }

    static int loop(String name, int count) {
        int sum = 0;
        switch (name) {
            case "iterator" -> { for (int i = 0; i < count; i++) sum += iterator(i); }
            case "optional" -> { for (int i = 0; i < count; i++) sum += optional(i); }
            case "varargs" -> { for (int i = 0; i < count; i++) sum += varargs(i); }
            case "objectsHash" -> { for (int i = 0; i < count; i++) sum += objectsHash(i); }
            case "boxedKey" -> { for (int i = 0; i < count; i++) sum += boxedKey(i); }
            case "recordKey" -> { for (int i = 0; i < count; i++) sum += recordKey(i); }
            case "builder" -> { for (int i = 0; i < count; i++) sum += builder(i); }
            case "merge" -> { for (int i = 0; i < count; i++) sum += merge(i); }
            case "array65" -> { for (int i = 0; i < count; i++) sum += array65(i); }
            case "arrayIndex" -> { for (int i = 0; i < count; i++) sum += arrayIndex(i); }
            case "bigCallee" -> { for (int i = 0; i < count; i++) sum += bigCallee(i); }
            case "megamorphic" -> { for (int i = 0; i < count; i++) sum += megamorphic(i); }
            case "recordReturn" -> { for (int i = 0; i < count; i++) sum += recordReturn(i); }
            case "lambda" -> { for (int i = 0; i < count; i++) sum += lambda(i); }
            case "stream" -> { for (int i = 0; i < count; i++) sum += stream(i); }
            case "loopCarried" -> { for (int i = 0; i < count; i++) sum += loopCarried(i); }
            case "rareEscape" -> { for (int i = 0; i < count; i++) sum += rareEscape(i); }
            case "errorMessage" -> { for (int i = 0; i < count; i++) sum += errorMessage(i); }
            default -> throw new IllegalArgumentException(name);
        }
        return sum;
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[1]);
        if (args.length == 2) {
            loop(args[0], count);
            return;
        }
        for (int round = 0; round < 300; round++) loop(args[0], 2000);
        loop(args[0], count); // before the bean's set-up, whose profiles can make C2 keep objects
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        loop(args[0], count);
        System.out.println((threads.getCurrentThreadAllocatedBytes() - before) / (double) count);
    }
}
