/** Prints what an expression gives or throws. */
class Show {
    interface Expression {
        Object evaluate() throws Throwable;
    }

    static void show(String label, Expression expression) {
        Object outcome;
        try {
            outcome = expression.evaluate();
        } catch (Throwable thrown) {
            outcome = thrown;
        }
        System.out.println(label.concat(": ").concat(String.valueOf(outcome)));
    }

    /** For errors whose message is the machine's own choice. */
    static void showFailure(String label, Expression expression) {
        show(label, () -> {
            try {
                return expression.evaluate();
            } catch (Throwable thrown) {
                StringBuilder chain = new StringBuilder("threw");
                for (; thrown != null; thrown = thrown.getCause())
                    chain.append(' ').append(thrown.getClass().getSimpleName());
                return chain;
            }
        });
    }

    /** The methods on the stack of what the expression throws, above this one. */
    static void showStack(String label, Expression expression) {
        StringBuilder line = new StringBuilder(label).append(':');
        try {
            expression.evaluate();
        } catch (Throwable thrown) {
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (frame.getMethodName().equals("showStack"))
                    break;
                line.append(' ').append(frame.getClassName()).append('.').append(frame.getMethodName());
            }
        }
        System.out.println(line);
    }
}
