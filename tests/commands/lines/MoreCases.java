import java.util.*;
import java.util.function.*;

/** As JitCases, with obstacles that are further from the allocation, or that hide behind another. */
public class MoreCases {
    record P(int x, int y) {}
    record Box(P p) {}
    static final class Counter { int n; }
    static final class Slot { P p; }
    static final class Stop extends RuntimeException { Stop() { super(null, null, false, false); } }

    static final List<ToIntFunction<P>> READERS = List.of(p -> p.x, p -> p.y, p -> p.x ^ p.y, p -> 7);
    static final IntFunction<?>[] MAKERS = {k -> new P(k, 0), k -> new P(k, 1), k -> new P(k, 2), k -> new P(k, 3)};
    static final String[] WORDS = {"alpha,beta", "a,b", "gamma,delta,epsilon", "one,two"};
    static final Object[] KEYS = {"a", 1, 2L, 'c'};
    static final P ORIGIN = new P(0, 0);
    static Object sink;

    static P bigMaker(int x, int y) {
        int h = x;
        h = h * 31 + (y ^ h >>> 1); h = h * 33 + (y ^ h >>> 2); h = h * 35 + (y ^ h >>> 3);
        h = h * 37 + (y ^ h >>> 4); h = h * 39 + (y ^ h >>> 5); h = h * 41 + (y ^ h >>> 6);
        h = h * 43 + (y ^ h >>> 7); h = h * 45 + (y ^ h >>> 8); h = h * 47 + (y ^ h >>> 9);
        h = h * 49 + (y ^ h >>> 10); h = h * 51 + (y ^ h >>> 11); h = h * 53 + (y ^ h >>> 12);
        h = h * 55 + (y ^ h >>> 13); h = h * 57 + (y ^ h >>> 1); h = h * 59 + (y ^ h >>> 2);
        h = h * 61 + (y ^ h >>> 3); h = h * 63 + (y ^ h >>> 4); h = h * 65 + (y ^ h >>> 5);
        h = h * 67 + (y ^ h >>> 6); h = h * 69 + (y ^ h >>> 7); h = h * 71 + (y ^ h >>> 8);
        h = h * 73 + (y ^ h >>> 9); h = h * 75 + (y ^ h >>> 10); h = h * 77 + (y ^ h >>> 11);
        h = h * 79 + (y ^ h >>> 12); h = h * 81 + (y ^ h >>> 13); h = h * 83 + (y ^ h >>> 1);
        h = h * 85 + (y ^ h >>> 2); h = h * 87 + (y ^ h >>> 3); h = h * 89 + (y ^ h >>> 4);
        return new P(h, y);
    }

    static int bigReader(Box box, IntUnaryOperator f) {
        int h = box == null ? f.applyAsInt(1) : box.p.x, y = h;
        h = h * 31 + (y ^ h >>> 1); h = h * 33 + (y ^ h >>> 2); h = h * 35 + (y ^ h >>> 3);
        h = h * 37 + (y ^ h >>> 4); h = h * 39 + (y ^ h >>> 5); h = h * 41 + (y ^ h >>> 6);
        h = h * 43 + (y ^ h >>> 7); h = h * 45 + (y ^ h >>> 8); h = h * 47 + (y ^ h >>> 9);
        h = h * 49 + (y ^ h >>> 10); h = h * 51 + (y ^ h >>> 11); h = h * 53 + (y ^ h >>> 12);
        h = h * 55 + (y ^ h >>> 13); h = h * 57 + (y ^ h >>> 1); h = h * 59 + (y ^ h >>> 2);
        h = h * 61 + (y ^ h >>> 3); h = h * 63 + (y ^ h >>> 4); h = h * 65 + (y ^ h >>> 5);
        h = h * 67 + (y ^ h >>> 6); h = h * 69 + (y ^ h >>> 7); h = h * 71 + (y ^ h >>> 8);
        h = h * 73 + (y ^ h >>> 9); h = h * 75 + (y ^ h >>> 10); h = h * 77 + (y ^ h >>> 11);
        h = h * 79 + (y ^ h >>> 12); h = h * 81 + (y ^ h >>> 13); h = h * 83 + (y ^ h >>> 1);
        h = h * 85 + (y ^ h >>> 2); h = h * 87 + (y ^ h >>> 3); h = h * 89 + (y ^ h >>> 4);
        return h;
    }

    static int total(int[] v) { int s = 0; for (int k = 0; k < v.length; k++) s += v[k] * v[(k + s) & 3]; return s; }
    static int descend(P p, int depth) { return depth == 0 ? p.x : descend(p, depth - 1) + p.y; }
    static P pick(int k) { return (k & 1) == 0 ? ORIGIN : new P(k, k); }
    static void check(int k) { if ((k & 1) == 0) throw new Stop(); }

    static int returned(int i) { return bigMaker(i, 2).x; } // obstacle: not inlined
    static int held(int i) { return bigReader(new Box(new P(i, 1)), null); } // obstacle: not inlined
    static int captured(int i) { return bigReader(null, v -> v + i); } // obstacle: not inlined
    static int recursive(int i) { return descend(new P(i, 1), 6 + (i & 3)); } // obstacle: not inlined
    static int lambdas(int i) { return READERS.get(i & 3).applyAsInt(new P(i, 2)); } // obstacle: many receivers
    static int factories(int i) { return ((P) MAKERS[i & 3].apply(i)).y; } // obstacle: many receivers
    static int orNull(int i) { P p = i % 3 == 0 ? null : new P(i, 1); sink = WORDS[i & 3]; return p == null ? 0 : p.x; } // obstacle: merge
    static int orShared(int i) { P p = pick(i); return p.x + p.y; } // obstacle: merge
    static int length(int i) { int[] a = new int[(i & 1) + 1]; a[0] = i; return a[0]; } // obstacle: variable length
    static int longLongs(int i) { long[] a = new long[100]; a[0] = i; return (int) a[0]; } // obstacle: long array
    static int indexInCallee(int i) { return total(new int[] {i, 1, 2, i}); } // obstacle: variable index
    static int element(int i) { P[] a = {new P(i, 1), new P(1, i)}; return a[i & 1].x; } // obstacle: variable index
    static int best(int i) { P best = null; for (int k = 0; k < (i & 7) + 1; k++) { P p = new P(k * i % 5, k); if (best == null || p.x > best.x) best = p; } return best.y; } // obstacle: carried round a loop
    static int boxedSum(int i) { Long s = 1000L; for (int k = 0; k < (i & 7); k++) s += k; return s.intValue(); } // obstacle: carried round a loop, merge
    static int sometimes(int i) { P p = new P(i, 2); if ((i & 127) == 0) sink = p; return p.x + p.y; } // obstacle: stored
    static int identity(int i) { Counter c = new Counter(); c.n = i; return c.hashCode() & 0 + c.n; } // obstacle: identity
    static int hashed(int i) { return ((i & 1) == 0 ? KEYS[i >> 1 & 3] : new P(i, 1)).hashCode(); } // obstacle: many receivers, merge
    static int thrown(int i) { try { check(i); return 0; } catch (Stop e) { return 1; } } // obstacle: thrown
    static int field(int i) { Slot s = new Slot(); s.p = ORIGIN; if (i % 3 == 0) s.p = new P(i, 1); sink = WORDS[i & 3]; return s.p.x; } // obstacle: merge
    static int substring(int i) { return WORDS[i & 3].substring(1).hashCode(); } // obstacle: variable length
    static int concat(int i) { return ("key" + (i & 1023)).length(); } // obstacle: variable length
    static int list(int i) { List<P> l = new ArrayList<>(); for (int k = 0; k <= (i & 3); k++) l.add(new P(k, i)); return l.get(i & 3).x; } // obstacle: variable index, merge, not inlined
    static int grid(int i) { int[][] g = new int[8][2]; g[1][1] = i; return g[1][1]; } // obstacle: array of arrays
    static int values(int i) { return Thread.State.values()[i & 3].ordinal(); } // obstacle: variable index
    static int buffer(int i) { return java.nio.ByteBuffer.allocate(8).putLong(i).get(7); } // obstacle: raw access
    static int letters(int i) { return WORDS[i & 3].toCharArray()[i & 1]; } // obstacle: variable length
    static int parsed(int i) { try { return Integer.parseInt((i & 15) == 0 ? "x" : "1"); } catch (NumberFormatException e) { return 0; } } // obstacle: stack trace
    static int nested(int i) { Box b = new Box(new P(i, 1)); return b.p.x + b.p.y; }

    static int loop(String name, int count) {
        int sum = 0;
        switch (name) {
            case "returned" -> { for (int i = 0; i < count; i++) sum += returned(i); }
            case "held" -> { for (int i = 0; i < count; i++) sum += held(i); }
            case "captured" -> { for (int i = 0; i < count; i++) sum += captured(i); }
            case "recursive" -> { for (int i = 0; i < count; i++) sum += recursive(i); }
            case "lambdas" -> { for (int i = 0; i < count; i++) sum += lambdas(i); }
            case "factories" -> { for (int i = 0; i < count; i++) sum += factories(i); }
            case "orNull" -> { for (int i = 0; i < count; i++) sum += orNull(i); }
            case "orShared" -> { for (int i = 0; i < count; i++) sum += orShared(i); }
            case "length" -> { for (int i = 0; i < count; i++) sum += length(i); }
            case "longLongs" -> { for (int i = 0; i < count; i++) sum += longLongs(i); }
            case "indexInCallee" -> { for (int i = 0; i < count; i++) sum += indexInCallee(i); }
            case "element" -> { for (int i = 0; i < count; i++) sum += element(i); }
            case "best" -> { for (int i = 0; i < count; i++) sum += best(i); }
            case "boxedSum" -> { for (int i = 0; i < count; i++) sum += boxedSum(i); }
            case "sometimes" -> { for (int i = 0; i < count; i++) sum += sometimes(i); }
            case "identity" -> { for (int i = 0; i < count; i++) sum += identity(i); }
            case "hashed" -> { for (int i = 0; i < count; i++) sum += hashed(i); }
            case "thrown" -> { for (int i = 0; i < count; i++) sum += thrown(i); }
            case "field" -> { for (int i = 0; i < count; i++) sum += field(i); }
            case "substring" -> { for (int i = 0; i < count; i++) sum += substring(i); }
            case "concat" -> { for (int i = 0; i < count; i++) sum += concat(i); }
            case "list" -> { for (int i = 0; i < count; i++) sum += list(i); }
            case "grid" -> { for (int i = 0; i < count; i++) sum += grid(i); }
            case "values" -> { for (int i = 0; i < count; i++) sum += values(i); }
            case "buffer" -> { for (int i = 0; i < count; i++) sum += buffer(i); }
            case "letters" -> { for (int i = 0; i < count; i++) sum += letters(i); }
            case "parsed" -> { for (int i = 0; i < count; i++) sum += parsed(i); }
            case "nested" -> { for (int i = 0; i < count; i++) sum += nested(i); }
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
