/** Prints how deep a method with 2, 16 or 64 slots of locals can recurse: Depth SLOTS. A long takes two slots. */
public class Depth {
    static int depth;

    static void with2Slots() {
        long v0 = 0;
        depth++;
        with2Slots();
    }

    static void with16Slots() {
        long v0 = 0, v1 = 0, v2 = 0, v3 = 0, v4 = 0, v5 = 0, v6 = 0, v7 = 0;
        depth++;
        with16Slots();
    }

    static void with64Slots() {
        long v0 = 0, v1 = 0, v2 = 0, v3 = 0, v4 = 0, v5 = 0, v6 = 0, v7 = 0;
        long v8 = 0, v9 = 0, v10 = 0, v11 = 0, v12 = 0, v13 = 0, v14 = 0, v15 = 0;
        long v16 = 0, v17 = 0, v18 = 0, v19 = 0, v20 = 0, v21 = 0, v22 = 0, v23 = 0;
        long v24 = 0, v25 = 0, v26 = 0, v27 = 0, v28 = 0, v29 = 0, v30 = 0, v31 = 0;
        depth++;
        with64Slots();
    }

    public static void main(String[] args) {
        try {
            switch (args[0]) {
                case "2" -> with2Slots();
                case "16" -> with16Slots();
                case "64" -> with64Slots();
                default -> throw new IllegalArgumentException("SLOTS is 2, 16 or 64");
            }
        } catch (StackOverflowError e) {
            System.out.println(depth);
        }
    }
}
