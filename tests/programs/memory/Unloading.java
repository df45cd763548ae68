import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import java.util.function.Supplier;

// What keeps a class loaded, and that nothing else does.
// Stress: 2000
public class Unloading {
    public static class Plugin implements Supplier<Object> {
        public static Object shared = new Plugin();
        public static long number = 42;

        public Object get() {
            return shared.getClass().getName() + " " + number;
        }

        public static Object fail() {
            return new Exception();
        }

        public static Object lambda() {
            return (Runnable) () -> number++;
        }

        public static Object run(Runnable inside) {
            inside.run();
            return null;
        }
    }

    public static class Child extends Plugin {}

    public static class Plain implements Runnable {
        public void run() {}
    }

    static class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(String name) throws Exception {
            byte[] bytes = bytesOf(name);
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    interface Holder {
        Object hold(Class<?> plugin) throws Exception;
    }

    static Object held;
    static Reference<?> watched;

    static byte[] bytesOf(String name) throws Exception {
        try (var input = Unloading.class.getResourceAsStream("Unloading$" + name + ".class")) {
            return input.readAllBytes();
        }
    }

    static Class<?> plugin() throws Exception {
        Class<?> plugin = new Loader(null).define("Plugin");
        watched = new WeakReference<>(plugin.getClassLoader());
        return plugin;
    }

    static Class<?> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
        Class<?> plain = MethodHandles.lookup().defineHiddenClass(bytesOf("Plain"), true, options).lookupClass();
        watched = new WeakReference<>(plain);
        return plain;
    }

    static String state() {
        System.gc();
        return watched.refersTo(null) ? "unloaded" : "loaded";
    }

    static void report(String what, Function<Object, Object> use) {
        System.out.print(what + ": " + state() + ", " + use.apply(held));
        held = null;
        System.out.println(", then " + state());
    }

    static void hold(Holder holder) throws Exception {
        held = holder.hold(plugin());
    }

    static Object make(Class<?> type) throws Exception {
        return type.getConstructor().newInstance();
    }

    static Object call(MethodHandle handle) {
        try {
            return handle.invokeWithArguments() != null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    static void holders() throws Exception {
        hold(Unloading::make);
        report("instance", held -> ((Supplier<?>) held).get());
        hold(plugin -> plugin);
        report("mirror", held -> held);
        hold(Class::getClassLoader);
        report("loader", held -> held instanceof Loader);
        hold(plugin -> Array.newInstance(plugin, 0, 0));
        report("array", held -> held.getClass().getName());
        hold(plugin -> plugin.getMethod("lambda").invoke(null));
        report("lambda", held -> held instanceof Runnable);
        hold(plugin -> plugin.getMethod("fail").invoke(null));
        report("backtrace", held -> ((Throwable) held).getStackTrace()[0].getMethodName());
        hold(plugin -> MethodHandles.publicLookup().findStatic(plugin, "fail", MethodType.methodType(Object.class)));
        report("method handle", held -> call((MethodHandle) held));
        hold(plugin -> MethodHandles.publicLookup().findStaticVarHandle(plugin, "number", long.class));
        report("variable handle", held -> (long) ((VarHandle) held).get());
        hold(plugin -> make(new Loader(plugin.getClassLoader()).define("Child")));
        report("subclass", held -> ((Supplier<?>) held).get());
        hold(plugin -> Proxy.newProxyInstance(plugin.getClassLoader(), new Class<?>[] {Supplier.class}, (a, b, c) -> 7));
        report("proxy", held -> ((Supplier<?>) held).get());
    }

    static void frame() throws Exception {
        Runnable inside = () -> System.out.print("frame: " + state());
        plugin().getMethod("run", Runnable.class).invoke(null, inside);
        System.out.println(", then " + state());
    }

    static void hiddenClasses() throws Exception {
        held = make(hidden());
        report("hidden", held -> held.getClass().isHidden());
        held = make(hidden(MethodHandles.Lookup.ClassOption.STRONG));
        report("strong hidden", held -> held.getClass().isHidden());
    }

    static void phantom() throws Exception {
        ClassLoadingMXBean bean = ManagementFactory.getClassLoadingMXBean();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<?> phantom = new PhantomReference<Object>(plugin(), queue);
        long unloaded = bean.getUnloadedClassCount();
        System.gc();
        System.out.println("enqueued: " + (queue.remove() == phantom));
        System.out.println("counted: " + (bean.getUnloadedClassCount() > unloaded));
        System.out.println("adds up: "
                + (bean.getTotalLoadedClassCount() - bean.getUnloadedClassCount() == bean.getLoadedClassCount()));
    }

    public static void main(String[] arguments) throws Exception {
        holders();
        frame();
        hiddenClasses();
        phantom();
    }
}
