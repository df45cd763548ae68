// Options: --compile-after=200
// Stress: 2003
import java.util.function.LongSupplier;

/** Objects that compiled code has replaced by scalars must be whole again wherever it leaves for the interpreter. */
public class RebuiltObjects {
    static final int ROUNDS = 30_000, LATE = ROUNDS - 3;
    static Object kept;

    static final class Cell {
        boolean z;
        byte b;
        char c;
        short s;
        int i;
        long j;
        float f;
        double d;
        Object other;

        Cell(int seed) {
            z = seed % 2 == 0;
            b = (byte) seed;
            c = (char) -seed;
            s = (short) (seed * 9);
            i = seed;
            j = -0x123456789L;
            f = seed / 4f;
            d = seed / 8d;
        }

        synchronized int locked(int round) {
            synchronized (this) {
                if (round == LATE) System.out.println("holds its lock: " + Thread.holdsLock(this));
                i++;
            }
            return i;
        }

        @Override
        public String toString() {
            return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d;
        }
    }

    static int fields(int round) {
        Cell cell = new Cell(round);
        if (round == LATE) System.out.println(cell);
        return cell.b + cell.c + cell.s;
    }

    static int cycle(int round) {
        Cell first = new Cell(round), second = new Cell(1), same = first;
        first.other = second;
        second.other = first;
        if (round == LATE) {
            same.i = -1;
            System.out.println((((Cell) first.other).other == same) + " " + first.i + " " + second);
        }
        return ((Cell) second.other).i;
    }

    static int locks(int round) {
        Cell cell = new Cell(round);
        int result = cell.locked(round);
        if (round == LATE) System.out.println("holds it after: " + Thread.holdsLock(cell));
        return result;
    }

    static long arrays(int round) {
        long[] longs = {round, 2L * round, -1};
        byte[] bytes = {(byte) round, 7};
        try {
            return longs[round == LATE ? 3 : round % 3] + bytes[round & 1];
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage() + " " + longs[1] + " " + bytes[0]);
            return 0;
        }
    }

    /** The heap object is reached only through a virtual one while the loop collects. */
    static long holderOfHeap(int round) {
        Cell holder = new Cell(round);
        kept = new int[] {round};
        holder.other = kept;
        for (int i = 0; i < 3; i++) {
            kept = new long[40];
            holder.j += i;
        }
        return ((int[]) holder.other)[0] + holder.j;
    }

    /** The array is a real one, and its frame ends before the holder's. */
    static void fill(Cell holder, int round) {
        int[] scratch = new int[20 + round % 3];
        scratch[19] = round;
        if (round % 5000 == 4999 || round < 600) holder.other = scratch;
    }

    static long holderOfYounger(int round) {
        Cell holder = new Cell(round);
        fill(holder, round);
        int[] reuse = new int[20 + round % 3];
        reuse[19] = -1;
        return holder.other == null ? reuse[19] : ((int[]) holder.other)[19];
    }

    static long rareEscape(int round) {
        Cell cell = new Cell(round);
        if (round % 1000 == 999) kept = cell;
        cell.i++;
        return kept instanceof Cell seen ? seen.i : 0;
    }

    static long lambda(int round) {
        long wide = 3L * round;
        LongSupplier supplier = () -> wide + round;
        if (round == LATE) kept = supplier;
        return supplier.getAsLong();
    }

    static long boxes(int round) {
        Long box = round == LATE ? 5L : 1000L + round;
        Integer small = round >= LATE ? 1000 : 1, again = round >= LATE ? 1000 : 1;
        return box + (small == again ? 1 : 0) + (box == Long.valueOf(5) ? 100 : 0);
    }

    static long negativeLength(int round) {
        Cell cell = new Cell(round);
        try {
            kept = new int[round == LATE ? -1 : 1];
        } catch (NegativeArraySizeException e) {
            System.out.println("after a failed allocation: " + cell);
        }
        return cell.i;
    }

    public static void main(String[] args) {
        long[] sums = new long[10];
        for (int round = 0; round < ROUNDS; round++) sums[0] += fields(round);
        for (int round = 0; round < ROUNDS; round++) sums[1] += cycle(round);
        for (int round = 0; round < ROUNDS; round++) sums[2] += locks(round);
        for (int round = 0; round < ROUNDS; round++) sums[3] += arrays(round);
        for (int round = 0; round < ROUNDS; round++) sums[4] += holderOfHeap(round);
        for (int round = 0; round < ROUNDS; round++) sums[5] += holderOfYounger(round);
        for (int round = 0; round < ROUNDS; round++) sums[6] += rareEscape(round);
        for (int round = 0; round < ROUNDS; round++) sums[7] += lambda(round);
        System.out.println(((LongSupplier) kept).getAsLong());
        for (int round = 0; round < ROUNDS; round++) sums[8] += boxes(round);
        for (int round = 0; round < ROUNDS; round++) sums[9] += negativeLength(round);
        System.out.println(java.util.Arrays.toString(sums));
    }
}
