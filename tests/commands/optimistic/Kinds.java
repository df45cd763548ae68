import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Everyday sources of short-lived objects, in other shapes than the patterns'. Usage: Kinds NAME ITERATIONS */
public class Kinds {
    record Point(long x, long y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
    }

    static final class Box { Point point = new Point(0, 0); }

    static Object published;
    static final List<Object> kept = new ArrayList<>();

    static long twoAccumulators(int count) {
        Point a = new Point(0, 1), b = new Point(1, 0);
        for (int i = 0; i < count; i++) {
            Point sum = a.plus(b);
            a = b;
            b = i % 3 == 0 ? sum : sum.plus(new Point(i, 1));
        }
        return a.x + b.y;
    }

    static long accumulatorInField(int count) {
        Box box = new Box();
        for (int i = 0; i < count; i++) box.point = box.point.plus(new Point(i, 1));
        return box.point.x;
    }

    static long accumulatorsInArray(int count) {
        Point[] ring = new Point[8];
        for (int i = 0; i < 8; i++) ring[i] = new Point(i, i);
        for (int i = 0; i < count; i++) ring[i & 7] = ring[i + 3 & 7].plus(new Point(i, 1));
        return ring[0].x;
    }

    static long bestSoFar(int count) {
        Point best = new Point(0, 0);
        for (int i = 0; i < count; i++) {
            Point candidate = new Point(i * 2654435761L % 1000003, i);
            if (candidate.x > best.x) best = candidate;
        }
        return best.y;
    }

    static long bigNumbers(int count) {
        BigInteger value = BigInteger.ONE, modulus = BigInteger.ONE.shiftLeft(127).subtract(BigInteger.ONE);
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < count / 8; i++) {
            value = value.multiply(BigInteger.valueOf(i + 1000)).mod(modulus);
            total = total.add(BigDecimal.valueOf(i, 2));
        }
        return value.longValue() + total.longValue();
    }

    static long boxedSum(int count) {
        Long sum = 0L;
        for (int i = 0; i < count; i++) sum += i;
        return sum;
    }

    static long rarelyKept(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Box box = new Box();
            if (i % 1000 == 0) kept.add(box);
            sum += box.point.x + 1;
        }
        return sum;
    }

    static final class Failure extends RuntimeException {
        final Point where;
        Failure(Point where) { super(null, null, false, false); this.where = where; }
    }

    static long checked(int i) {
        Point point = new Point(i, i);
        if (i % 500 == 499) throw new Failure(point);
        return point.x;
    }

    static long rarelyThrown(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try { sum += checked(i); } catch (Failure failure) { sum -= failure.where.y; }
        }
        return sum;
    }

    static Point sometimes(int i) {
        Point point = new Point(i, 1);
        return i % 200 == 0 ? point : null;
    }

    static long rarelyReturned(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += sometimes(i) == null ? 1 : 2;
        return sum;
    }

    static Point make(int i) { return new Point(i, i); }

    static long oneCallerLeaks(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += make(i).x;
            if (i % 50 == 0) published = make(i);
        }
        return sum;
    }

    static long repeat(int count, IntToLongFunction body) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += body.applyAsLong(i);
        return sum;
    }

    static long growingList(int seed) {
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < 20 + seed % 100; i++) points.add(new Point(i, seed));
        points.sort(Comparator.comparingLong(point -> -point.x));
        return points.get(0).x;
    }

    static long growingBuilder(int seed) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 30 + seed % 200; i++) text.append(i).append(',');
        return text.toString().hashCode();
    }

    static long scratchSet(int seed) {
        Set<String> words = new HashSet<>();
        for (int i = 0; i < 30; i++) words.add("w" + (seed + i * i) % 40);
        return words.size();
    }

    static long scratchTree(int seed) {
        TreeMap<Integer, List<Integer>> groups = new TreeMap<>();
        for (int i = 0; i < 24; i++) groups.computeIfAbsent(1000 + (seed + i) % 7, key -> new LinkedList<>()).add(seed);
        return groups.firstEntry().getValue().size();
    }

    static long clearedMap(int count) {
        Map<Integer, Point> map = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            if (i % 16 == 0) map.clear();
            map.put(1000 + i % 16, new Point(i, i));
            sum += map.size();
        }
        return sum;
    }

    static long queue(int count) {
        ArrayDeque<Point> window = new ArrayDeque<>();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            window.add(new Point(i, 1));
            if (window.size() > 10) sum += window.remove().x;
        }
        return sum;
    }

    static long linkedQueue(int count) {
        LinkedList<Point> window = new LinkedList<>();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            window.add(new Point(i, 1));
            if (window.size() > 10) sum += window.remove().x;
        }
        return sum;
    }

    static long pipeline(int seed) {
        return IntStream.range(0, 10).mapToObj(i -> new Point(i, seed)).filter(point -> point.x % 2 == 0)
                .map(point -> point.plus(point)).collect(Collectors.toList()).size();
    }

    static long text(int seed) {
        String[] parts = ("key" + seed + " = Value " + seed).split("=");
        return parts[0].trim().toUpperCase(Locale.ROOT).length() + String.format("%d:%s", seed, parts[1]).length();
    }

    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1)); }
        int size() { return 1 + (left == null ? 0 : left.size() + right.size()); }
    }

    static long run(String name, int count) {
        return switch (name) {
            case "twoAccumulators" -> twoAccumulators(count);
            case "accumulatorInField" -> accumulatorInField(count);
            case "accumulatorsInArray" -> accumulatorsInArray(count);
            case "bestSoFar" -> bestSoFar(count);
            case "bigNumbers" -> bigNumbers(count);
            case "boxedSum" -> boxedSum(count);
            case "rarelyKept" -> rarelyKept(count);
            case "rarelyThrown" -> rarelyThrown(count);
            case "rarelyReturned" -> rarelyReturned(count);
            case "oneCallerLeaks" -> oneCallerLeaks(count);
            case "growingList" -> repeat(count / 50, Kinds::growingList);
            case "growingBuilder" -> repeat(count / 50, Kinds::growingBuilder);
            case "scratchSet" -> repeat(count / 50, Kinds::scratchSet);
            case "scratchTree" -> repeat(count / 50, Kinds::scratchTree);
            case "clearedMap" -> clearedMap(count);
            case "queue" -> queue(count);
            case "linkedQueue" -> linkedQueue(count);
            case "pipeline" -> repeat(count / 20, Kinds::pipeline);
            case "text" -> repeat(count / 20, Kinds::text);
            case "tree" -> repeat(count / 50, seed -> Tree.of(3 + seed % 5).size());
            default -> throw new IllegalArgumentException(name);
        };
    }

    public static void main(String[] args) {
        System.out.println(run(args[0], Integer.parseInt(args[1])));
    }
}
