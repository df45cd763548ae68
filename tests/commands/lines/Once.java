/** Cannot be called twice, and spends its one call in a loop. */
public class Once {
    record Pair(long a, long b) {}

    public static void main(String[] args) {
        int rounds = Integer.getInteger("rounds", 100_000);
        Pair pair = new Pair(0, 1);
        for (int i = 0; i < rounds; i++) pair = new Pair(pair.b, pair.a + pair.b);
        System.exit(pair.a == 7 ? 1 : 0);
    }
}
