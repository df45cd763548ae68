import java.util.HashMap;
import java.util.Map;

/** Counts the words of generated sentences. Builders and most strings die young; a word's first copy lasts. */
public class Words {
    static final String[] SYLLABLES = {"ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "vu", "we", "xi", "zo"};
    static long seed = 1;

    static int next(int bound) {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (int) (seed >>> 33) % bound;
    }

    static String sentence() {
        StringBuilder text = new StringBuilder();
        for (int words = 4 + next(8); words > 0; words--) {
            for (int syllables = 1 + next(4); syllables > 0; syllables--) text.append(SYLLABLES[next(SYLLABLES.length)]);
            text.append(' ');
        }
        return text.toString();
    }

    static void count(String sentence, Map<String, int[]> counts) {
        for (String word : sentence.split(" ")) {
            int[] count = counts.get(word);
            if (count == null) counts.put(word, count = new int[1]);
            count[0]++;
        }
    }

    public static void main(String[] args) {
        seed = 1;
        Map<String, int[]> counts = new HashMap<>();
        for (int i = 0; i < 12_000; i++) count(sentence(), counts);
        System.out.println(counts.size());
    }
}
