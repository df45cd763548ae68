import java.util.Arrays;
import java.util.Random;

// Stress: 997

/** Copies references within and between arrays that are old, young or in a frame, beside a model made of ints. */
public class Shifts {
    static final class Cell {
        final int value;
        Cell(int value) { this.value = value; }
    }

    static final int LENGTH = 150, ROUNDS = 1500;
    static final Cell[] old = new Cell[LENGTH];

    static int mismatches(Cell[] cells, int[] model) {
        int found = 0;
        for (int i = 0; i < LENGTH; i++)
            found += (cells[i] == null ? 0 : cells[i].value) == model[i] ? 0 : 1;
        return found;
    }

    static int inOldArray(Random random) {
        int[] model = new int[LENGTH];
        int found = 0;
        System.gc();
        for (int round = 1; round <= ROUNDS; round++) {
            int count = random.nextInt(LENGTH), from = random.nextInt(LENGTH - count), to = random.nextInt(LENGTH - count);
            Object[] fresh = new Object[count / 8];
            for (int i = 0; i < fresh.length; i++)
                fresh[i] = new Cell(model[from + i] = round * 100 + i);
            System.arraycopy(fresh, 0, old, from, fresh.length);
            System.arraycopy(old, from, old, to, count);
            System.arraycopy(model, from, model, to, count);
            found += mismatches(old.clone(), model);
        }
        return found;
    }

    static int inFrame(Random random) {
        Cell[] cells = new Cell[LENGTH];
        int[] model = new int[LENGTH];
        int found = 0;
        for (int round = 1; round <= ROUNDS; round++) {
            int count = random.nextInt(LENGTH), from = random.nextInt(LENGTH - count), to = random.nextInt(LENGTH - count);
            cells[from] = new Cell(model[from] = round);
            System.arraycopy(cells, from, cells, to, count);
            System.arraycopy(model, from, model, to, count);
            cells[from] = null;
            model[from] = 0;
            found += mismatches(cells, model);
        }
        return found;
    }

    public static void main(String[] arguments) {
        Random random = new Random(1);
        System.out.println("old: " + inOldArray(random) + " mismatches");
        System.out.println("frame: " + inFrame(random) + " mismatches");
        String[] texts = new String[4];
        try {
            System.arraycopy(new Object[] {"a", null, 3, "d"}, 0, texts, 0, 4);
        } catch (ArrayStoreException stopped) {
            System.out.println("stopped at the misfit: " + Arrays.toString(texts));
        }
    }
}
