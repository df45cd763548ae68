/** When classes are initialized, in what order, and what a failed initializer leaves behind. */
public class Initialization {
    static int note(String event) {
        System.out.println(event);
        return 1;
    }

    interface Plain {
        int VALUE = note("Plain");
    }

    interface WithDefault {
        int VALUE = note("WithDefault");

        default void method() {}
    }

    static class Parent {
        static int inherited = note("Parent");
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final String CONSTANT = "constant";
        static int own = note("Child");
    }

    static class First {
        static int early = 1, fromSecond = Second.value, late = 2;
    }

    static class Second {
        static int value = First.early * 10 + First.late;
    }

    static class Failing {
        static int value = 1 / (note("Failing") - 1);

        static void method() {}
    }

    static class FailingChild extends Failing {}

    static class Erring {
        static {
            if (note("Erring") == 1)
                throw new AssertionError("as it is");
        }
    }

    /** The same instruction runs while the initializer does, and again after it has failed. */
    static class Reentered {
        static int value = 5;

        static {
            note("during " + readReentered());
            if (value == 5)
                throw new IllegalStateException("late");
        }
    }

    static int readReentered() {
        return Reentered.value;
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (Error e) {
            System.out.println(e + ", caused by " + e.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        note(Child.CONSTANT + " " + new Child[1].length + " " + Child.class.getName() + " " + ((Object) args instanceof Child));
        Class.forName("Initialization$Child", false, Initialization.class.getClassLoader());
        note("inherited " + Child.inherited);
        new Child();
        note("interface " + Plain.VALUE);
        note("cycle " + First.fromSecond);
        for (int round = 0; round < 2; round++) {
            attempt(() -> Failing.value++);
            attempt(() -> Failing.method());
            attempt(() -> new FailingChild());
            attempt(() -> new Erring());
            attempt(() -> note("after " + readReentered()));
        }
    }
}
