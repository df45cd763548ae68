/** Calls several of JitCases' methods, on which C2 does the same in every JDK. */
public class Obstacles {
    static final int CALLS = 20_000;

    static int escapes(int i) { JitCases.sink = new int[] {i}; return i; }

    public static void main(String[] args) {
        JitCases.sink = new Object(); // too little to be sampled, as a rule
        for (int i = 0; i < CALLS; i++) JitCases.recordReturn(i);
        for (int i = 0; i < CALLS; i++) JitCases.bigCallee(i);
        for (int i = 0; i < CALLS; i++) JitCases.megamorphic(i);
        for (int i = 0; i < CALLS; i++) JitCases.arrayIndex(i);
        for (int i = 0; i < CALLS; i++) JitCases.loopCarried(i);
        for (int i = 0; i < CALLS; i++) MoreCases.captured(i);
        for (int i = 0; i < CALLS; i++) MoreCases.grid(i);
        for (int i = 0; i < CALLS; i++) MoreCases.letters(i);
        for (int i = 0; i < 10 * CALLS; i++) escapes(i);
    }
}
