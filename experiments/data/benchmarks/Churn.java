import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Defines classes, uses each once and drops it. The arguments are a kind and a count. */
public class Churn {
    public static class Empty implements IntSupplier {
        public int getAsInt() {
            return 1;
        }
    }

    public static class Worker implements IntSupplier {
        static Object kept;
        static long calls;

        public int getAsInt() {
            short[] scratch = new short[4];
            kept = new float[2];
            return scratch.length - 4 + (int) ++calls + "a literal".length() - 9;
        }
    }

    public static class Lambdas implements IntSupplier {
        public int getAsInt() {
            String text = "n" + hashCode() % 1;
            IntSupplier length = () -> text.length();
            return length.getAsInt() - 1;
        }
    }

    public interface Publisher {
        void publish(Box box);
    }

    public static class Leaker implements Publisher {
        public void publish(Box box) {
            published = box;
        }
    }

    public static class Box {
        public Object item;
    }

    public static class Shared {}

    public static class User implements IntSupplier {
        public int getAsInt() {
            return accept(null);
        }
    }

    static class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static Box published;
    static final ClassLoader APPLICATION = Churn.class.getClassLoader();

    public static int accept(Shared shared) {
        return 1;
    }

    static byte[] bytesOf(String name) throws Exception {
        try (var input = Churn.class.getResourceAsStream("Churn$" + name + ".class")) {
            return input.readAllBytes();
        }
    }

    static int use(Class<?> type) throws Exception {
        return ((IntSupplier) type.getConstructor().newInstance()).getAsInt();
    }

    static int useHandle(Class<?> type) throws Throwable {
        var lookup = MethodHandles.publicLookup();
        Object made = lookup.findConstructor(type, MethodType.methodType(void.class)).invoke();
        return (int) lookup.findVirtual(type, "getAsInt", MethodType.methodType(int.class)).invoke(made);
    }

    static int once(String kind, byte[] bytes) throws Throwable {
        return switch (kind) {
            case "hidden" -> use(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass());
            case "proxies" -> ((IntSupplier) Proxy.newProxyInstance(
                    new Loader(null), new Class<?>[] {IntSupplier.class}, (proxy, method, given) -> 1)).getAsInt();
            case "handles" -> useHandle(new Loader(null).define(bytes));
            case "lookups" -> new Loader(null).loadClass("java.lang.String") == String.class ? 1 : 0;
            case "constraints" -> use(new Loader(APPLICATION).define(bytes));
            default -> use(new Loader(null).define(bytes));
        };
    }

    static int churn(String kind, int count) throws Throwable {
        byte[] bytes = bytesOf(switch (kind) {
            case "workers", "hidden" -> "Worker";
            case "lambdas" -> "Lambdas";
            case "constraints" -> "User";
            default -> "Empty";
        });
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += once(kind, bytes);
        return sum;
    }

    /** Keeps classes until there is no room, and then finds room again. */
    static void hoard(int count) throws Throwable {
        List<Class<?>> classes = new ArrayList<>();
        byte[] bytes = bytesOf("Empty");
        try {
            while (true)
                classes.add(new Loader(null).define(bytes));
        } catch (OutOfMemoryError error) {
            classes.clear();
            System.out.println(error);
        }
        System.out.println(churn("loaders", count));
    }

    static Publisher leaker() throws Exception {
        return (Publisher) new Loader(APPLICATION).define(bytesOf("Leaker")).getConstructor().newInstance();
    }

    /** The only code that lets the box out is gone by the time that something is stored in it. */
    static void forget(Publisher publisher, int count) throws Throwable {
        Box box = new Box();
        publisher.publish(box);
        churn("loaders", count);
        box.item = new char[] {'x'};
    }

    public static void main(String[] arguments) throws Throwable {
        int count = Integer.parseInt(arguments[1]);
        switch (arguments[0]) {
            case "hoard" -> hoard(count);
            case "forget" -> {
                forget(leaker(), count);
                System.out.println((char[]) published.item);
            }
            default -> System.out.println(churn(arguments[0], count));
        }
    }
}
