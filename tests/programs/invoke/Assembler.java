import java.io.*;
import java.lang.invoke.*;
import java.util.*;

/** Writes a class whose static `run()` returns an Object, for the constants that javac does not emit. */
class Assembler {
    static final int LDC_W = 19, LDC2_W = 20, ARETURN = 176, GETSTATIC = 178, INVOKESTATIC = 184, INVOKEDYNAMIC = 186;
    static final int REF_GET_STATIC = 2, REF_INVOKE_VIRTUAL = 5, REF_INVOKE_STATIC = 6, REF_NEW = 8;
    private final List<Object> constants = new ArrayList<>(), bootstraps = new ArrayList<>(), code = new ArrayList<>();
    private int constantCount = 1, bootstrapCount;

    /** An Integer takes two bytes, a Byte one, and a Long eight. */
    private static byte[] bytes(List<?> items) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Object item : items) {
            if (item instanceof Byte b) out.write(b);
            else if (item instanceof Integer i) out.writeShort(i);
            else if (item instanceof Long j) out.writeLong(j);
            else if (item instanceof String text) out.writeUTF(text);
            else out.write((byte[]) item);
        }
        return bytes.toByteArray();
    }

    private int constant(int tag, Object... body) {
        constants.add((byte) tag);
        constants.addAll(List.of(body));
        return constantCount++;
    }

    private int text(String text) { return constant(1, text); }
    private int nameAndType(String name, String descriptor) { return constant(12, text(name), text(descriptor)); }
    int integer(int value) { return constant(3, value >> 16, value); }
    int type(String name) { return constant(7, text(name)); }
    int string(String text) { return constant(8, text(text)); }
    int methodType(String descriptor) { return constant(16, text(descriptor)); }

    int real(double value) {
        int index = constant(6, Double.doubleToRawLongBits(value));
        constantCount++;
        return index;
    }

    int member(String owner, String name, String descriptor) {
        return constant(descriptor.startsWith("(") ? 10 : 9, type(owner), nameAndType(name, descriptor));
    }

    int handle(int kind, String owner, String name, String descriptor) {
        return constant(15, (byte) kind, member(owner, name, descriptor));
    }

    /** The static method of that name. */
    int handle(Class<?> owner, String name) {
        var method = Arrays.stream(owner.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().get();
        return handle(REF_INVOKE_STATIC, owner.getName().replace('.', '/'), name,
                      MethodType.methodType(method.getReturnType(), method.getParameterTypes()).descriptorString());
    }

    /** An argument of 0 stands for the constant itself. */
    private int bootstrapped(int tag, String name, String descriptor, int bootstrap, int... arguments) {
        int index = constant(tag, bootstrapCount++, nameAndType(name, descriptor));
        bootstraps.addAll(List.of(bootstrap, arguments.length));
        for (int argument : arguments)
            bootstraps.add(argument == 0 ? index : argument);
        return index;
    }

    int dynamic(String name, String descriptor, int bootstrap, int... arguments) {
        return bootstrapped(17, name, descriptor, bootstrap, arguments);
    }

    int callSite(String name, String descriptor, int bootstrap, int... arguments) {
        return bootstrapped(18, name, descriptor, bootstrap, arguments);
    }

    Assembler op(int opcode, int constant) {
        code.addAll(opcode == INVOKEDYNAMIC ? List.of((byte) opcode, constant, 0) : List.of((byte) opcode, constant));
        return this;
    }

    MethodHandle define() throws Exception {
        code.add((byte) ARETURN);
        byte[] instructions = bytes(code), table = bytes(bootstraps);
        byte[] rest = bytes(List.of(0x21, type("Assembled"), type("java/lang/Object"), 0, 0,
                                    1, 9, text("run"), text("()Ljava/lang/Object;"),
                                    1, text("Code"), 0, instructions.length + 12, 8, 0, 0, instructions.length, instructions, 0, 0,
                                    1, text("BootstrapMethods"), 0, table.length + 2, bootstrapCount, table));
        byte[] file = bytes(List.of(0xcafebabe0000003dL, constantCount, bytes(constants), rest));
        MethodHandles.Lookup lookup = MethodHandles.lookup().defineHiddenClassWithClassData(file, "class data", true);
        return lookup.findStatic(lookup.lookupClass(), "run", MethodType.methodType(Object.class));
    }
}
