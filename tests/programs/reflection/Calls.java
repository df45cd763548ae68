import java.lang.reflect.*;
import java.util.*;

/** Reflective calls, field accesses and arrays, before and after the library generates accessors. */
public class Calls {
    interface Greeter {
        default String greet() {
            return "default";
        }

        private String secret() {
            return "secret";
        }

        static String make() {
            return "static";
        }
    }

    abstract static class Base implements Greeter {
        private String who() {
            return "base";
        }

        protected abstract int size();
    }

    static class Derived extends Base {
        static final Object FIXED = "fixed";
        static double ratio;
        final int count = Integer.parseInt("1");
        char letter;
        volatile long stamp;

        Derived() {}

        private Derived(int code) {
            throw new IllegalStateException("code " + code);
        }

        String who() {
            return "derived";
        }

        @Override
        protected int size() {
            return 3;
        }

        static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {
            return "" + z + b + c + s + i + j + f + d + text;
        }

        static double widen(double value) {
            return value;
        }

        static void fail() throws Exception {
            throw new Exception("thrown");
        }
    }

    static class Broken {
        static int value = Integer.parseInt("x");

        static void touch() {}
    }

    record Point(int x) {}

    static void invoke(Method method, Object receiver, Object... arguments) {
        method.setAccessible(true);
        Attempt.show(method.getName(), () -> method.invoke(receiver, arguments));
    }

    static void methods() throws Exception {
        Derived derived = new Derived();
        Method all = Arrays.stream(Derived.class.getDeclaredMethods()).filter(m -> m.getName().equals("all"))
                .findFirst().get();
        Method widen = Derived.class.getDeclaredMethod("widen", double.class);
        Method size = Base.class.getDeclaredMethod("size");
        invoke(all, null, true, (byte) -1, 'c', (byte) 2, 'a', 5, 6L, 7f, null);
        for (Object argument : new Object[] {'a', (short) -2, Long.MAX_VALUE, 0.1f, true, "text", null})
            invoke(widen, null, argument);
        invoke(widen, null);
        invoke(size, derived);
        invoke(size, "wrong");
        Attempt.show("no receiver", () -> {
            try {
                return size.invoke(null);
            } catch (NullPointerException expected) {
                return "null pointer";
            }
        });
        invoke(Base.class.getDeclaredMethod("who"), derived);
        for (String name : List.of("greet", "secret", "make"))
            invoke(Greeter.class.getDeclaredMethod(name), derived);
        invoke(Derived.class.getDeclaredMethod("fail"), null);
        invoke(Broken.class.getDeclaredMethod("touch"), null);
        invoke(Broken.class.getDeclaredMethod("touch"), null);
        Method who = Base.class.getDeclaredMethod("who");
        Constructor<Derived> constructor = Derived.class.getDeclaredConstructor();
        Set<Object> results = new LinkedHashSet<>();
        for (int i = 0; i < 40; i++)
            results.addAll(List.of(who.invoke(constructor.newInstance()), size.invoke(derived), widen.invoke(null, 1)));
        System.out.println(results);
        invoke(widen, null, "text");
        Attempt.show("boxes", () -> String.class.getMethod("length").invoke("") == Integer.valueOf(0));
    }

    static void constructors() {
        Attempt.show("throwing", () -> Derived.class.getDeclaredConstructor(int.class).newInstance(4));
        Attempt.show("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        Attempt.show("private", () -> Math.class.getDeclaredConstructor().newInstance());
        Attempt.show("record", () -> Point.class.getDeclaredConstructor(int.class).newInstance('a'));
        Attempt.show("missing", () -> Point.class.getConstructor(long[].class));
    }

    static Object set(Class<?> type, String name, Object target, Object value) throws Exception {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        field.set(target, value);
        return field.get(target);
    }

    static void fields() {
        Derived derived = new Derived();
        Attempt.show("static", () -> set(Derived.class, "ratio", null, 3));
        Attempt.show("volatile", () -> set(Derived.class, "stamp", derived, 'x'));
        Attempt.show("final", () -> set(Derived.class, "count", derived, 9));
        Attempt.show("narrowing", () -> set(Derived.class, "letter", derived, 9));
        Attempt.show("static final", () -> set(Derived.class, "FIXED", null, "other"));
        Attempt.show("record", () -> set(Point.class, "x", new Point(1), 2));
        Attempt.show("constant", () -> Long.class.getField("MIN_VALUE").get(null));
    }

    static Object store(Object array, int index, Object value) {
        Array.set(array, index, value);
        return Array.get(array, index);
    }

    static void arrays() {
        Attempt.show("grid", () -> Array.newInstance(long[].class, 2, 1));
        Attempt.show("void", () -> Array.newInstance(void.class, 1));
        Attempt.show("negative", () -> Array.newInstance(String.class, -1));
        Attempt.show("negative inside", () -> Array.newInstance(int.class, 0, -2));
        Attempt.show("no dimensions", () -> Array.newInstance(int.class));
        Attempt.show("too many", () -> Array.newInstance(int[].class, new int[255]));
        Attempt.show("widen", () -> store(new float[1], 0, 'a'));
        Attempt.show("narrow", () -> store(new byte[1], 0, 1));
        Attempt.show("null", () -> store(new int[1], 0, null));
        Attempt.show("text", () -> store(new int[1], 0, "a"));
        Attempt.show("element", () -> store(new String[1], 0, 1));
        Attempt.show("bounds", () -> store(new String[1], 1, ""));
        Attempt.show("not an array", () -> Array.getLength("a"));
        Attempt.show("as long", () -> Array.getLong(new char[] {'a'}, 0));
        Attempt.show("as int", () -> Array.getInt(new long[1], 0));
        Attempt.show("of boxes", () -> Array.getInt(new Integer[] {1}, 0));
    }

    public static void main(String[] args) throws Exception {
        methods();
        constructors();
        fields();
        arrays();
    }
}
