import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.TreeMap;

/** However an object was made, its finalizer runs once, and only if Object's constructor has run. */
@SuppressWarnings("deprecation")
public class Finalizers {
    static final Map<String, Integer> RUNS = new TreeMap<>();
    static volatile Object revived;

    static void count(String name) {
        synchronized (RUNS) {
            RUNS.merge(String.valueOf(name), 1, Integer::sum);
        }
    }

    public static class Counted implements Cloneable {
        String name;

        public Counted(String name) {
            this.name = name;
        }

        Counted(int divisor) {
            this("quotient " + 1 / divisor);
        }

        void copy(String copyName) throws CloneNotSupportedException {
            ((Counted) clone()).name = copyName;
        }

        @Override
        protected void finalize() {
            count(name);
        }
    }

    static class Heir extends Counted {
        Heir(boolean fails) {
            super(fails ? "failed after Object()" : "heir");
            if (fails) throw new ArithmeticException();
        }
    }

    static class Silenced extends Counted {
        Silenced() {
            super("silenced");
        }

        @Override
        protected void finalize() {}
    }

    static class Plain {
        Plain(int ignored) {}
    }

    static class Late extends Plain {
        Late(int divisor) {
            super(1 / divisor);
        }

        @Override
        protected void finalize() {
            count("late");
            throw new IllegalStateException("ignored");
        }
    }

    static class Stored implements java.io.Serializable {
        String name = "stored";

        @Override
        protected void finalize() {
            count(name);
        }
    }

    static class Unsilenced extends Silenced {
        @Override
        protected void finalize() {
            count("unsilenced");
        }
    }

    static void storeAndRead() throws Exception {
        var bytes = new java.io.ByteArrayOutputStream();
        new java.io.ObjectOutputStream(bytes).writeObject(new Stored());
        var in = new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray()));
        ((Stored) in.readObject()).name = "deserialized";
    }

    static class Phoenix extends Counted {
        final int[] payload = {1, 2, 3};

        Phoenix() {
            super("phoenix");
        }

        @Override
        protected void finalize() {
            super.finalize();
            revived = this;
        }
    }

    static void failing(Runnable construction) {
        try {
            construction.run();
        } catch (ArithmeticException expected) {
            return;
        }
        throw new AssertionError();
    }

    static void make() throws Throwable {
        for (int i = 0; i < 1000; i++) {
            new Counted("new");
            new Plain(i);
        }
        new Heir(false);
        new Silenced();
        new Unsilenced();
        new Late(1);
        storeAndRead();
        new Counted("original").copy("clone");
        Counted.class.getConstructor(String.class).newInstance("reflected");
        java.util.function.Function<String, Counted> constructor = Counted::new;
        constructor.apply("method reference");
        java.lang.invoke.MethodHandles.lookup().unreflectConstructor(Counted.class.getConstructor(String.class))
                .invoke("method handle");
        failing(() -> new Heir(true));
        failing(() -> new Counted(0));
        failing(() -> new Late(0));
    }

    static void settle() throws InterruptedException {
        for (int i = 0; i < 3; i++) {
            System.gc();
            Thread.sleep(10);
            System.runFinalization();
        }
    }

    public static void main(String[] args) throws Throwable {
        make();
        revived = new Phoenix();
        Reference<Object> weak = new WeakReference<>(revived), phantom = new PhantomReference<>(revived, null);
        revived = null;
        settle();
        System.out.println("revived " + ((Phoenix) revived).payload[2] + ", weak " + weak.get() + ", phantom cleared "
                + phantom.refersTo(null));
        revived = null;
        settle();
        System.out.println("revived " + revived + ", phantom cleared " + phantom.refersTo(null));
        synchronized (RUNS) {
            RUNS.forEach((name, runs) -> System.out.println(name + ": " + runs));
        }
    }
}
