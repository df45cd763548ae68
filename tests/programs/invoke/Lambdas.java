import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class Lambdas extends Show {
    interface Marker {}
    interface Keepable extends Serializable { int apply(int x); }
    interface General<T> { T get(T argument); }
    interface Special { String get(String argument); }
    interface Both extends General<String>, Special {}
    interface WithPrivate {
        private String secret() { return "secret"; }
        default Supplier<String> reveal() { return this::secret; }
        default Supplier<String> wrap() { return () -> "<" + secret() + ">"; }
        static String fixed() { return "fixed"; }
    }
    static class Base { String name() { return "base"; } }
    static class Derived extends Base implements WithPrivate {
        @Override String name() { return "derived"; }
        Supplier<String> inherited() { return super::name; }
    }
    static class Loader extends ClassLoader {
        Function<String, Class<?>> finder() { return this::findLoadedClass; }
    }
    static class Lazy {
        static { System.out.println("Lazy initialized"); }
        static int answer() { return 42; }
    }
    class Inner { final int value = field; }
    private int field = 7;
    private Lambdas() {}

    static double widened(double x) { return x / 2; }
    static long wide() { return 1L << 40; }
    static int count(Object... all) { return all.length; }
    static Runnable stateless() { return () -> {}; }
    static IntSupplier capturing(int x) { return () -> x; }

    static Object copy(Object object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(object);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static void captures(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] array) {
        show("all types", () -> List.of(z, b, c, s, i, j, f, d, array[0]));
        Function<Integer, Function<Long, Supplier<Double>>> curried = x -> y -> () -> x + y + d;
        show("nested", () -> curried.apply(1).apply(2L).get());
        show("identity", () -> List.of(stateless() == stateless(), capturing(1) == capturing(1)));
    }

    static void references() {
        Derived derived = new Derived();
        show("virtual", () -> ((Function<Base, String>) Base::name).apply(derived));
        show("super", () -> derived.inherited().get());
        show("interface", () -> derived.reveal().get() + derived.wrap().get());
        show("static in interface", WithPrivate::fixed);
        show("bound native", () -> ((Function<Runnable, Boolean>) Runnable.class::isInstance).apply(null));
        show("protected", () -> new Loader().finder().apply("absent"));
        show("constructor", () -> ((Supplier<Lambdas>) Lambdas::new).get().field);
        show("inner", () -> new Lambdas().inner().get().value);
        show("array", () -> ((IntFunction<long[][]>) long[][]::new).apply(3).length);
        show("clone", () -> ((UnaryOperator<int[]>) int[]::clone).apply(new int[] {5})[0]);
        show("varargs", () -> ((BiFunction<String, Integer, Integer>) Lambdas::count).apply("a", 1));
        IntSupplier lazy = Lazy::answer;
        System.out.println("linked");
        show("lazy", lazy::getAsInt);
    }

    Supplier<Inner> inner() { return Inner::new; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void conversions() {
        show("unbox and widen", () -> ((Function<Character, Object>) Lambdas::widened).apply('a'));
        show("widen", () -> ((LongToDoubleFunction) Lambdas::widened).applyAsDouble(5));
        show("widen result", () -> ((DoubleSupplier) Lambdas::wide).getAsDouble());
        show("unbox result", () -> ((LongSupplier) List.of(3).iterator()::next).getAsLong());
        show("drop result", () -> { ((Runnable) Lambdas::wide).run(); return "dropped"; });
        show("wrong type", () -> ((Function) (Function<String, Integer>) String::length).apply(1));
        show("null receiver", () -> ((Function<String, Integer>) String::length).apply(null));
        show("null box", () -> ((Function<Double, Double>) Lambdas::widened).apply(null));
        Both both = text -> text + "!";
        show("bridges", () -> ((General<String>) both).get("a") + ((Special) both).get("b"));
    }

    static void reflection(int captured) {
        Object lambda = (IntSupplier & Marker) () -> captured;
        Class<?> type = lambda.getClass();
        show("class", () -> List.of(type.isHidden(), type.isSynthetic(), type.isAnonymousClass(), type.getModifiers(),
                                    type.getNestHost(), type.getName().matches("Lambdas\\$\\$Lambda\\$\\d+/0x\\p{XDigit}+"),
                                    type.getClassLoader() == Lambdas.class.getClassLoader(),
                                    type.getProtectionDomain() == Lambdas.class.getProtectionDomain()));
        show("names", () -> type.getCanonicalName() + " '" + type.getPackageName() + "'");
        show("interfaces", () -> List.of(type.getInterfaces()));
        Field field = type.getDeclaredFields()[0];
        field.setAccessible(true);
        show("field", () -> field.getName() + " " + Modifier.toString(field.getModifiers()) + " " + field.get(lambda));
        show("method", () -> IntSupplier.class.getMethod("getAsInt").invoke(lambda));
        showFailure("by name", () -> Class.forName(type.getName()));
    }

    static void serialization(long captured) {
        Keepable kept = x -> (int) (x + captured);
        show("serialized", () -> ((Keepable) copy(kept)).apply(1));
        Object reference = (Callable<String> & Serializable) "text"::toUpperCase;
        show("serialized reference", () -> ((Callable<?>) copy(reference)).call());
        show("replacement", () -> {
            Method replace = reference.getClass().getDeclaredMethod("writeReplace");
            replace.setAccessible(true);
            return replace.invoke(reference);
        });
        showFailure("not serializable", () -> copy(stateless()));
    }

    public static void main(String[] args) {
        captures(true, (byte) -1, 'a', (short) -2, 3, 1L << 33, 0.5f, -0.25, new int[] {9});
        references();
        conversions();
        reflection(11);
        serialization(20);
        showStack("stack", () -> Optional.of("x").map(Integer::valueOf));
    }
}
