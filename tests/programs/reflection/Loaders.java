import java.io.*;
import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.function.Supplier;

/** User class loaders, hidden classes, services and resources. */
public class Loaders {
    private static String secret = "secret";

    static byte[] bytesOf(String name) {
        try (InputStream in = Loaders.class.getResourceAsStream("/" + name + ".class")) {
            return in.readAllBytes();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** Defines the named classes itself and leaves the rest to the application's loader. */
    static class Own extends ClassLoader {
        final List<String> names, asked = new ArrayList<>();

        Own(String... names) {
            super("own", Loaders.class.getClassLoader());
            this.names = List.of(names);
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        Class<?> defineDirect(String name) {
            byte[] bytes = bytesOf(name);
            return defineClass(name, ByteBuffer.allocateDirect(bytes.length).put(bytes).flip(), null);
        }

        Class<?> known(String name) {
            return findLoadedClass(name);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.add(name + (Thread.holdsLock(this) ? "" : " unlocked"));
            if (!names.contains(name))
                return super.loadClass(name, resolve);
            return known(name) != null ? known(name) : define(name, bytesOf(name));
        }
    }

    public static class Token {}

    public static class Maker {
        public static Token shared = new Token();

        public static Token make() {
            return new Token();
        }

        public void take(Token token) {}
    }

    public interface Taker {
        void take(Token token);
    }

    public static class CallsMaker implements Supplier<Object> {
        public Object get() {
            return new Token().equals(Maker.make());
        }
    }

    public static class ReadsMaker implements Supplier<Object> {
        public Object get() {
            return new Token().equals(Maker.shared);
        }
    }

    public static class LoadsLate implements Supplier<Object> {
        public Object get() {
            return Maker.make().equals(new Token());
        }
    }

    public static class Overrides extends Maker {
        public void take(Token token) {}
    }

    public static class Implements implements Taker {
        public void take(Token token) {}
    }

    public static class Counter implements Supplier<Object> {
        static int count;

        public Object get() {
            return ++count;
        }
    }

    static Object run(Class<?> type) throws Exception {
        return ((Supplier<?>) type.getConstructor().newInstance()).get();
    }

    static void definitions() throws Exception {
        String name = "Loaders$Counter";
        byte[] bytes = bytesOf(name);
        Own own = new Own(name);
        Class<?> twin = Class.forName(name, true, own);
        Attempt.show("own statics", () -> List.of(run(Counter.class), run(Counter.class), run(twin)));
        Attempt.show("asked", () -> own.asked);
        Attempt.show("initiated", () -> own.known("java.util.function.Supplier") + " " + own.known("java.util.List"));
        Attempt.show("cast", () -> (Counter) twin.getConstructor().newInstance());
        Attempt.show("outer", twin::getDeclaringClass);
        Attempt.show("nest", twin::getNestHost);
        Attempt.show("array", () -> Class.forName("[L" + name + ";", false, own).getClassLoader() == own);
        Attempt.show("twice", () -> own.define(name, bytes));
        Attempt.show("unnamed", () -> new Own().define(null, bytes));
        Attempt.show("direct", () -> run(new Own().defineDirect(name)));
        Attempt.show("wrong name", () -> new Own().define("a.Other", bytes));
        Attempt.show("prohibited", () -> new Own().define(null, bytesOf("java/util/Stack")));
        for (byte[] damaged : List.of(Arrays.copyOf(bytes, 40), Arrays.copyOf(bytes, bytes.length + 1), new byte[20])) {
            try {
                new Own().define(name, damaged);
            } catch (ClassFormatError refused) {
                System.out.println("damaged: " + refused.getClass());
            }
        }
        Attempt.show("newer", () -> new Own().define(name, ByteBuffer.wrap(bytes.clone()).put(7, (byte) 99).array()));
        byte[] preview = ByteBuffer.wrap(bytes.clone()).putShort(4, (short) -1).array();
        Attempt.show("preview", () -> new Own().define(name, preview));
        Attempt.show("liar", () -> Class.forName("a.B", false, new ClassLoader() {
            public Class<?> loadClass(String wanted) {
                return String.class;
            }
        }));
    }

    static void constraints() {
        Maker.make();
        for (String name : List.of("Loaders$CallsMaker", "Loaders$ReadsMaker", "Loaders$LoadsLate"))
            Attempt.show(name, () -> run(new Own(name, "Loaders$Token").loadClass(name)));
        for (String name : List.of("Loaders$Overrides", "Loaders$Implements")) {
            Own own = new Own(name, "Loaders$Token");
            Attempt.show(name, () -> List.of(own.loadClass("Loaders$Token"), Class.forName(name, true, own)));
        }
    }

    static class Peeker implements Supplier<Object> {
        public Peeker() {}

        public Object get() {
            return secret + " " + new Throwable().getStackTrace()[0].getClassName();
        }
    }

    static void hidden() throws Exception {
        byte[] bytes = bytesOf("Loaders$Peeker");
        Lookup lookup = MethodHandles.lookup();
        Lookup mate = lookup.defineHiddenClassWithClassData(bytes, "data", true, Lookup.ClassOption.NESTMATE);
        Class<?> type = mate.lookupClass();
        Attempt.show("hidden", () -> new Object[] {
            type, type.isHidden(), type.getCanonicalName(), type.getNestHost(), type.getModifiers(),
            type.descriptorString(), type.arrayType(), type.arrayType().isHidden(),
            MethodHandles.classData(mate, "_", String.class)});
        Attempt.show("simple name", type::getSimpleName);
        Attempt.show("nestmate", () -> run(type));
        Attempt.show("stranger", () -> run(lookup.defineHiddenClass(bytes, true).lookupClass()));
        Attempt.show("by name", () -> Class.forName(type.getName()));
        Attempt.show("lookup", () -> run(lookup.defineClass(bytes)));
    }

    static void services() throws Exception {
        Path root = Files.createDirectories(Path.of("plug in/META-INF/services")).getParent().getParent();
        Files.writeString(root.resolve("META-INF/services/java.util.function.Supplier"), "Loaders$Counter\nAbsent\n");
        Files.write(root.resolve("Loaders$Counter.class"), bytesOf("Loaders$Counter"));
        Files.writeString(root.resolve("words.properties"), "hello=gr\u00fc\u00dfe");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
            Iterator<?> providers = ServiceLoader.load(Supplier.class, loader).iterator();
            Attempt.show("provider", () -> ((Supplier<?>) providers.next()).get());
            Attempt.show("absent provider", providers::next);
            Attempt.show("bundle", () -> ResourceBundle.getBundle("words", Locale.ROOT, loader).getString("hello"));
            Attempt.show("source", () -> loader.loadClass("Loaders$Counter").getProtectionDomain().getCodeSource()
                    .getLocation().getPath().endsWith("/plug%20in/"));
        }
        Attempt.show("boot package", () -> String.class.getPackage() + " " + String.class.getPackage().isSealed());
    }

    public static void main(String[] args) throws Exception {
        definitions();
        constraints();
        hidden();
        services();
    }
}
