import java.util.concurrent.Callable;

/** Prints a step's result, or what it throws. */
class Show {
    interface Step { void run() throws Exception; }

    static void value(String label, Callable<?> step) {
        try {
            System.out.println(label + ": " + step.call());
        } catch (Exception thrown) {
            System.out.println(label + " throws " + thrown);
        }
    }

    static void step(String label, Step step) {
        value(label, () -> { step.run(); return "done"; });
    }
}
