// Options: --compile-after=100
import java.util.Arrays;

/** What compiled code has taken for granted stops being true, in frames that are inlined. */
public class LateSurprises {
    static final int ROUNDS = 5000, LATE = ROUNDS - 10;

    interface Shape {
        int area(int scale);
    }

    static class Square implements Shape {
        int side = 3;

        public int area(int scale) {
            return side * side * scale;
        }

        int corners() {
            return 4;
        }
    }

    static class Tile extends Square {}

    static class Slab extends Square {}

    static class Cube extends Square {
        static {
            System.out.println("Cube is initialized");
        }

        @Override
        public int area(int scale) {
            return 6 * super.area(scale);
        }

        @Override
        int corners() {
            return 8;
        }
    }

    interface Step {
        long run(int round, boolean isLate) throws Exception;
    }

    static int inner(int[] array, int index, int divisor) {
        return array[index] / divisor;
    }

    static int outer(int[] array, int index, int divisor) {
        return inner(array, index, divisor) + 1;
    }

    static int overwrite(Square first, Square second, int[] left, int[] right) {
        int before = first.side + left[0];
        second.side++;
        right[0]++;
        return before + first.side + left[0];
    }

    static void repeat(String name, Step step) {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try {
                sum += step.run(round, round == LATE);
            } catch (Exception e) {
                System.out.println(e.getClass().getName() + " at " + Arrays.stream(e.getStackTrace())
                        .filter(frame -> frame.getClassName().equals("LateSurprises"))
                        .map(StackTraceElement::getLineNumber).toList());
            }
        }
        System.out.println(name + " " + sum);
    }

    public static void main(String[] args) {
        int[] ints = {6, 12}, others = {1};
        Square[] squares = {new Square(), new Tile(), new Slab()};
        Object[] strings = new String[1], shapes = new Shape[1], objects = new Object[1];
        String[] texts = {"plain", "\u00e9t\u00e9", "\u03b1\u03b2\u03b3"};
        repeat("null", (round, isLate) -> outer(isLate ? null : ints, round & 1, 3));
        repeat("index", (round, isLate) -> outer(ints, isLate ? -1 : 1, 3));
        repeat("zero", (round, isLate) -> outer(ints, 0, round - LATE));
        repeat("one receiver", (round, isLate) -> ((Shape) (isLate ? new Cube() : squares[0])).area(round));
        repeat("one target", (round, isLate) -> (isLate ? new Cube() : squares[round % 3]).corners());
        repeat("two receivers", (round, isLate) -> ((Shape) (isLate ? new Cube() : squares[round % 2])).area(round));
        repeat("cast", (round, isLate) -> ((Square) (isLate ? (Object) "no" : squares[round % 3])).side);
        repeat("interface cast", (round, isLate) -> ((Shape) (isLate ? (Object) "no" : squares[round % 3])).area(1));
        repeat("array cast", (round, isLate) -> ((Shape[]) (isLate ? objects : round % 2 == 0 ? squares : shapes)).length);
        repeat("store", (round, isLate) -> ((isLate ? strings : round % 2 == 0 ? shapes : objects)[0] = squares[1]) == null ? 0 : 1);
        repeat("aliases", (round, isLate) -> overwrite(squares[0], squares[round % 2], ints, round % 3 == 0 ? ints : others));
        repeat("characters", (round, isLate) -> texts[round % 3].charAt(isLate ? 9 : round % 2) + texts[round % 3].length());
        repeat("root", (round, isLate) -> Double.isNaN(Math.sqrt(isLate ? -1 : round)) ? 1000 : 0);
        repeat("copy", (round, isLate) -> {
            System.arraycopy(others, 0, ints, isLate ? 2 : 1, 1);
            return ints[1]++;
        });
        repeat("monitor", (round, isLate) -> {
            synchronized (squares) {
                return outer(ints, isLate ? 2 : 0, 1) + (Thread.holdsLock(squares) ? 1 : 0);
            }
        });
        System.out.println("holds the lock: " + Thread.holdsLock(squares));
    }
}
