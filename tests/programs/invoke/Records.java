import java.util.*;

public class Records extends Show {
    record Empty() {}
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}
    record Wide(long a, long b, long c, long d, long e, long f, long g, long h, long i, String j, double k, char l) {}
    record Pair<A, B>(A first, B second) {}
    record Real(float f, double d) {}
    record Masked(int value) {
        @Override public int value() { return -1; }
    }
    static class Part {
        final StringBuilder log;
        final String name;
        Part(StringBuilder log, String name) { this.log = log; this.name = name; }
        @Override public boolean equals(Object other) { log.append(" equals ").append(name); return true; }
        @Override public int hashCode() { log.append(" hash ").append(name); return 1; }
        @Override public String toString() { log.append(" text ").append(name); return null; }
    }

    static Every every(long j) {
        return new Every(true, (byte) -3, 'c', (short) -4, 5, j, 0.5f, -1e300, "100%");
    }

    public static void main(String[] args) {
        record Local(List<Pair<Integer, Empty>> pairs) {}
        for (Object record : List.of(new Empty(), every(1L << 40), new Pair<>(null, "b"), new Masked(6),
                                     new Wide(1, 2, 3, 4, 5, 6, 7, 8, 9, null, 1.5, 'l'),
                                     new Local(List.of(new Pair<>(1, new Empty())))))
            show(record.toString(), () -> List.of(record.hashCode(), record.equals(record), record.equals(null),
                                                  record.equals("other")));
        show("equal", () -> List.of(every(1).equals(every(1)), every(1).equals(every(1 + (1L << 32)))));
        show("NaN", () -> new Real(Float.NaN, Double.NaN).equals(new Real(Float.NaN, Double.NaN)));
        show("zeros", () -> List.of(new Real(0, 0).equals(new Real(-0f, 0)), new Real(0, 0).equals(new Real(0, -0d))));
        StringBuilder log = new StringBuilder();
        Pair<Part, Part> pair = new Pair<>(new Part(log, "a"), new Part(log, "b"));
        show("order", () -> List.of(pair.equals(new Pair<>(1, 2)), pair.hashCode(), pair.toString(), log));
        List<Object> cycle = new ArrayList<>();
        cycle.add(new Pair<>(cycle, 1));
        showFailure("cycle", cycle::hashCode);
        showStack("stack", () -> new Pair<>(new Concatenation.Failing(), 1).toString());
    }
}
