/** Allocates known amounts: Counted COUNT [exit|throw]. */
public class Counted {
    static class Pair {
        int first, second;
    }

    static Object kept;

    static int local(int value) {
        Pair pair = new Pair();
        pair.first = value;
        return pair.first + pair.second;
    }

    static void published(int[] source) {
        kept = new long[3];
        kept = source.clone();
    }

    public static void main(String[] args) {
        int[] source = new int[5];
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            source[0] += local(i);
            published(source);
        }
        if (args.length > 1 && args[1].equals("exit"))
            System.exit(7);
        if (args.length > 1)
            throw new Error();
    }
}
