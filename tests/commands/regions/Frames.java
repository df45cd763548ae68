/** Frames that take each kind of block. Every array stays in the frame that makes it. */
public class Frames {
    static int use(int[] cells, int value) {
        cells[value % cells.length] = value;
        return cells[0] + cells[cells.length - 1];
    }

    /** The first object is larger than a unit, and the second fits beside it only at times. */
    static int roomy(int i) {
        int[] first = new int[60 + i % 400];
        int[] second = new int[1 + i % 200];
        return use(first, i) + use(second, i) + first[i % first.length];
    }

    static long roomyCalls(int count) {
        long total = 0;
        for (int i = 0; i < count; i++)
            total += roomy(i);
        return total;
    }

    /** More sites than a frame has groups. */
    static long crowded(int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += use(new int[4], i) + use(new int[6], i) + use(new int[8], i) + use(new int[4], i);
            total += use(new int[6], i) + use(new int[8], i) + use(new int[4], i) + use(new int[6], i);
            total += use(new int[8], i) + use(new int[4], i) + use(new int[6], i) + use(new int[8], i);
            total += use(new int[4], i) + use(new int[6], i) + use(new int[8], i) + use(new int[4], i);
            total += use(new int[6], i) + use(new int[8], i) + use(new int[4], i) + use(new int[6], i);
            total += use(new int[8], i) + use(new int[4], i) + use(new int[6], i) + use(new int[8], i);
            total += use(new int[4], i) + use(new int[6], i) + use(new int[8], i) + use(new int[4], i);
            total += use(new int[6], i) + use(new int[8], i) + use(new int[4], i) + use(new int[6], i);
            total += use(new int[8], i) + use(new int[4], i) + use(new int[6], i) + use(new int[8], i);
            total += use(new int[4], i) + use(new int[6], i) + use(new int[8], i) + use(new int[4], i);
        }
        return total;
    }

    /** The last iteration's array is still in use. */
    static long carried(int count) {
        long total = 0;
        int[] last = null;
        for (int i = 0; i < count; i++) {
            int[] next = new int[1 + i % 30];
            total += use(next, i) + (last == null ? 0 : last[(i - 1) % last.length]);
            last = next;
        }
        return total;
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[1]);
        System.out.println(switch (args[0]) {
            case "roomy" -> roomyCalls(count);
            case "crowded" -> crowded(count);
            default -> carried(count);
        });
    }
}
