import static java.lang.invoke.MethodHandles.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** User-written bootstraps, dynamic constants, and javac's bootstraps given what javac never gives them. */
public class Bootstraps extends Show {
    static final int LDC = Assembler.LDC_W, INDY = Assembler.INVOKEDYNAMIC;
    static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;", GET = "()" + OBJECT;
    static int linkCount;
    static MutableCallSite mutable;

    static CallSite describe(Lookup lookup, String name, MethodType type, Object... arguments) {
        String text = ++linkCount + " " + name + type + Arrays.toString(arguments);
        return new ConstantCallSite(dropArguments(constant(Object.class, text), 0, type.parameterList()));
    }

    static CallSite retargetable(Lookup lookup, String name, MethodType type) {
        return mutable = new MutableCallSite(constant(Object.class, "first"));
    }

    static CallSite failing(Lookup lookup, String name, Object type) throws Exception {
        linkCount++;
        return switch (name) {
            case "exception" -> throw new Exception();
            case "error" -> throw new AssertionError();
            case "mistyped" -> new ConstantCallSite(constant(int.class, 1));
            default -> null;
        };
    }

    static Object compute(Lookup lookup, String name, Class<?> type, Object... arguments) {
        linkCount++;
        return type == long.class ? 1L << 40 : type == boolean.class ? true : name.equals("null") ? null : name + List.of(arguments);
    }

    static String twice(int x) { return "twice " + 2 * x; }

    /** Runs the code twice, to show what was remembered. */
    static void run(String label, Consumer<Assembler> writer) throws Exception {
        Assembler assembler = new Assembler();
        writer.accept(assembler);
        MethodHandle run = assembler.define();
        linkCount = 0;
        showFailure(label, () -> run.invokeExact());
        try {
            System.out.println("  again: " + (Object) run.invokeExact());
        } catch (Throwable thrown) {
            System.out.println("  again: threw " + thrown.getClass().getSimpleName());
        }
        System.out.println("  bootstraps run: " + linkCount);
    }

    static int own(Assembler a, String name) { return a.handle(Bootstraps.class, name); }

    static void callSites() throws Throwable {
        run("arguments", a -> a.op(LDC, a.integer(1)).op(INDY, a.callSite("name", "(I)" + OBJECT, own(a, "describe"),
                a.integer(-7), a.real(0.5), a.string("s"), a.type("[I"), a.methodType("(J)V"), own(a, "twice"),
                a.dynamic("wide", "J", own(a, "compute")))));
        run("one constant, two sites", a -> {
            int site = a.callSite("shared", GET, own(a, "describe"));
            a.op(INDY, site).op(INDY, site);
        });
        for (String name : List.of("exception", "error", "mistyped", "null"))
            run(name, a -> a.op(INDY, a.callSite(name, GET, own(a, "failing"))));
        run("absent", a -> a.op(INDY, a.callSite("x", GET, a.handle(Assembler.REF_INVOKE_STATIC, "Bootstraps", "absent", "()V"))));
        run("absent type", a -> a.op(INDY, a.callSite("x", "()LAbsent;", own(a, "describe"))));
        Assembler a = new Assembler();
        MethodHandle run = a.op(INDY, a.callSite("x", GET, own(a, "retargetable"))).define();
        show("mutable", () -> run.invokeExact());
        mutable.setTarget(constant(Object.class, "second"));
        show("retargeted", () -> run.invokeExact());
    }

    static void constants() throws Exception {
        run("nested", a -> a.op(LDC, a.dynamic("outer", STRING, own(a, "compute"), a.dynamic("inner", OBJECT, own(a, "compute")))));
        run("null", a -> a.op(LDC, a.dynamic("null", OBJECT, own(a, "compute"))));
        run("long", a -> a.op(Assembler.LDC2_W, a.dynamic("x", "J", own(a, "compute")))
                          .op(Assembler.INVOKESTATIC, a.member("java/lang/Long", "toString", "(J)" + STRING)));
        run("boolean", a -> a.op(LDC, a.dynamic("x", "Z", own(a, "compute")))
                             .op(Assembler.INVOKESTATIC, a.member("java/lang/Boolean", "toString", "(Z)" + STRING)));
        run("mistyped", a -> a.op(LDC, a.dynamic("x", "[I", own(a, "compute"))));
        run("failing", a -> a.op(LDC, a.dynamic("exception", OBJECT, own(a, "failing"))));
        run("circular", a -> a.op(LDC, a.dynamic("x", OBJECT, own(a, "compute"), 0)));
        run("library's", a -> a.op(LDC, a.dynamic("J", "Ljava/lang/Class;", a.handle(ConstantBootstraps.class, "primitiveClass"))));
        run("class data", a -> a.op(LDC, a.dynamic("_", STRING, a.handle(MethodHandles.class, "classData"))));
        run("method type", a -> a.op(LDC, a.methodType("([[DLjava/util/List;)V")));
        run("getter", a -> a.op(LDC, a.handle(Assembler.REF_GET_STATIC, "java/lang/System", "out", "Ljava/io/PrintStream;")));
        run("constructor", a -> a.op(LDC, a.handle(Assembler.REF_NEW, "java/lang/Object", "<init>", "()V")));
        run("private", a -> a.op(LDC, a.handle(Assembler.REF_INVOKE_VIRTUAL, "java/lang/String", "isLatin1", "()Z")));
    }

    static void concatenate(String label, String result, String recipe, ToIntFunction<Assembler> constant) throws Exception {
        run(label, a -> a.op(LDC, a.integer(5)).op(INDY, a.callSite("x", "(I)" + result,
                a.handle(StringConcatFactory.class, "makeConcatWithConstants"), a.string(recipe), constant.applyAsInt(a))));
    }

    static Object operand;

    /** Other compilers leave it to the call site to call toString. */
    static void concatenateObjects(String recipe) throws Exception {
        Assembler a = new Assembler();
        int count = (int) recipe.chars().filter(c -> c == 1).count();
        for (int i = 0; i < count; i++)
            a.op(Assembler.GETSTATIC, a.member("Bootstraps", "operand", OBJECT));
        MethodHandle run = a.op(INDY, a.callSite("x", "(" + OBJECT.repeat(count) + ")" + STRING,
                a.handle(StringConcatFactory.class, "makeConcatWithConstants"), a.string(recipe))).define();
        for (Object value : new Object[] {null, List.of(1), new Concatenation.Noisy(new StringBuilder(), null)}) {
            operand = value;
            show("objects", () -> (Object) run.invokeExact());
        }
        operand = new Concatenation.Failing();
        showStack("  stack", () -> (Object) run.invokeExact());
    }

    static void lambda(String label, String type, String method, String instantiated) throws Exception {
        run(label, a -> a.op(LDC, a.integer(4))
                .op(INDY, a.callSite(method, "(I)" + type, a.handle(LambdaMetafactory.class, "metafactory"),
                                     a.methodType(GET), own(a, "twice"), a.methodType(instantiated)))
                .op(Assembler.INVOKESTATIC, a.member("Bootstraps", "get", "(" + OBJECT + ")" + OBJECT)));
    }

    static Object get(Object supplier) { return ((Supplier<?>) supplier).get(); }

    public static void main(String[] args) throws Throwable {
        callSites();
        constants();
        concatenate("number in recipe", STRING, "\2<\1", a -> a.real(2.5));
        concatenate("to Object", OBJECT, "\1\2", a -> a.string("!"));
        concatenate("short recipe", STRING, "\2", a -> a.string("!"));
        for (String recipe : List.of("", "\1", "\1\1", "<\1", "<\1>\1"))
            concatenateObjects(recipe);
        String supplier = "Ljava/util/function/Supplier;";
        lambda("in a hidden class", supplier, "get", "()" + STRING);
        lambda("other method", supplier, "other", GET);
        lambda("not an interface", STRING, "get", GET);
        lambda("wrong result", supplier, "get", "()Ljava/lang/Integer;");
    }
}
