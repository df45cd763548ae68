import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class Handles extends Show {
    interface Named { default String name() { return "default"; } }
    static class Base implements Named {
        static long total = 5;
        double weight = 1.5;
        String kind() { return "base"; }
    }
    static class Derived extends Base {
        static final Lookup LOOKUP = lookup();
        @Override String kind() { return "derived"; }
    }
    static class Lazy {
        static int value = 3;
        static { System.out.println("Lazy initialized"); }
    }
    abstract static class Abstract {}

    static final Lookup LOOKUP = lookup();
    static Object kept;

    static double mix(int i, long j, float f, double d, String text) { return i + j + f + d + text.length(); }
    static int add(int a, int b) { return a + b; }
    static boolean isSmall(int a) { return a < 10; }
    static int fail(int a) { throw new IllegalStateException("failed"); }
    static int recover(IllegalStateException thrown, int a) { return -a; }
    static int cleanUp(Throwable thrown, int result) { return result + 1000; }
    static int[] keep(int[] array) { return (int[]) (kept = array); }
    static synchronized boolean holdsLock() { return Thread.holdsLock(Handles.class); }

    static MethodHandle find(String name) throws ReflectiveOperationException {
        for (var method : Handles.class.getDeclaredMethods())
            if (method.getName().equals(name))
                return LOOKUP.unreflect(method);
        throw new NoSuchMethodException(name);
    }

    static void direct() {
        MethodType text = methodType(String.class);
        show("static", () -> (double) find("mix").invokeExact(1, 1L << 33, 0.5f, 0.25, "abc"));
        show("virtual", () -> LOOKUP.findVirtual(Base.class, "kind", text).invoke(new Derived()));
        show("special", () -> Derived.LOOKUP.findSpecial(Base.class, "kind", text, Derived.class).invoke(new Derived()));
        show("interface", () -> LOOKUP.findVirtual(Named.class, "name", text).invoke(new Derived()));
        show("inherited default", () -> LOOKUP.findVirtual(Base.class, "name", text).invoke(new Derived()));
        show("Object's", () -> LOOKUP.findVirtual(List.class, "toString", text).invoke(List.of(1)));
        show("native", () -> LOOKUP.findVirtual(Object.class, "getClass", methodType(Class.class)).invoke(new int[0]));
        show("clone", () -> ((int[]) publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2])).length);
        show("synchronized", () -> find("holdsLock").invoke());
        show("constructor", () -> LOOKUP.findConstructor(String.class, methodType(void.class, char[].class)).invoke(new char[] {'h'}));
        show("fields", () -> {
            Base base = new Base();
            LOOKUP.findSetter(Base.class, "weight", double.class).invoke(base, 2);
            LOOKUP.findStaticSetter(Base.class, "total", long.class).invokeExact(1L << 35);
            return LOOKUP.unreflectGetter(Base.class.getDeclaredField("weight")).invoke(base) + " " + Base.total;
        });
        show("lazy", () -> {
            MethodHandle getter = LOOKUP.findStaticGetter(Lazy.class, "value", int.class);
            System.out.println("found");
            return getter.invoke();
        });
        show("caller sensitive", () -> LOOKUP.findStatic(MethodHandles.class, "lookup", methodType(Lookup.class)).invoke() != null);
        show("revealed", () -> LOOKUP.revealDirect(LOOKUP.findVirtual(Derived.class, "name", text)));
        show("reflected", () -> reflectAs(java.lang.reflect.Method.class, find("add")));
    }

    static void failures() {
        show("inexact", () -> (long) find("add").invokeExact(1, 2));
        show("inconvertible", () -> find("add").invoke("a", 2));
        show("absent", () -> LOOKUP.findStatic(Handles.class, "absent", methodType(void.class)));
        show("absent field", () -> LOOKUP.findGetter(Base.class, "weight", int.class));
        showFailure("not static", () -> LOOKUP.findStatic(Base.class, "kind", methodType(String.class)));
        showFailure("private", () -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        showFailure("abstract", () -> LOOKUP.findConstructor(Abstract.class, methodType(void.class)).invoke());
        showFailure("null receiver", () -> LOOKUP.findVirtual(Base.class, "kind", methodType(String.class)).invoke(null));
        showFailure("null handle", () -> ((MethodHandle) null).invoke());
        showFailure("reflective", () -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(find("add"), (Object) null));
        showStack("stack", () -> insertArguments(find("fail"), 0, 1).invoke());
    }

    static void combinators() throws Throwable {
        MethodHandle add = find("add"), next = insertArguments(add, 0, 1), fail = find("fail");
        show("filter", () -> filterReturnValue(filterArguments(add, 0, next, next), next).invoke(1, 2));
        show("fold", () -> foldArguments(add, next).invoke(5));
        show("permute", () -> permuteArguments(add, methodType(int.class, String.class, int.class), 1, 1).invoke("", 4));
        MethodHandle guarded = guardWithTest(find("isSmall"), next, fail);
        show("catch", () -> catchException(guarded, IllegalStateException.class, find("recover")).invoke(10));
        show("finally", () -> tryFinally(guarded, find("cleanUp")).invoke(1));
        show("loop", () -> countedLoop(constant(int.class, 200), null, add).invoke());
        show("switch", () -> tableSwitch(fail, next, identity(int.class)).invoke(1));
        show("spread", () -> add.asSpreader(int[].class, 2).invoke(new int[] {3, 4}));
        show("varargs", () -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, "b", 2.5));
        show("arguments", () -> add.invokeWithArguments(List.of(1, 'a')));
        show("invoker", () -> exactInvoker(add.type()).invoke(add, 2, 3));
        show("casts", () -> explicitCastArguments(next, methodType(byte.class, double.class)).invoke(300.7));
        show("proxy", () -> MethodHandleProxies.asInterfaceInstance(IntUnaryOperator.class, next).applyAsInt(8));
        MutableCallSite site = new MutableCallSite(next);
        SwitchPoint point = new SwitchPoint();
        MethodHandle switched = point.guardWithTest(site.dynamicInvoker(), identity(int.class));
        show("call site", () -> switched.invoke(1));
        site.setTarget(insertArguments(add, 0, 50));
        show("retargeted", () -> switched.invoke(1));
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show("invalidated", () -> switched.invoke(1));
    }

    /** The library compiles a handle of its own for one that is called often. */
    static int passLocals(MethodHandle keep, int rounds) throws Throwable {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            int[] previous = (int[]) kept, array = {i};
            sum += ((int[]) keep.invokeExact(array))[0] + (previous == null ? 0 : previous[0]);
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        direct();
        failures();
        combinators();
        show("escapes", () -> passLocals(find("keep"), 300) + " " + passLocals(find("keep"), 2));
        show("metafactory", () -> {
            MethodHandle add = find("add");
            MethodType unary = methodType(int.class, int.class);
            CallSite site = LambdaMetafactory.metafactory(LOOKUP, "applyAsInt", methodType(IntUnaryOperator.class, int.class), unary, add, unary);
            return ((IntUnaryOperator) site.getTarget().invoke(30)).applyAsInt(12);
        });
    }
}
