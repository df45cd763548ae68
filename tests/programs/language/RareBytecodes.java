import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.IntUnaryOperator;

/** Instructions and forms that javac does not emit, each assembled into an applyAsInt of a version 49 class. */
public class RareBytecodes extends ClassLoader {
    static final int NOP = 0, ACONST_NULL = 1, ICONST_0 = 3, ICONST_1 = 4, ICONST_2 = 5, ICONST_3 = 6, ICONST_4 = 7,
            LCONST_1 = 10, BIPUSH = 16, LDC_W = 19, ILOAD = 21, LLOAD = 22, FLOAD = 23, DLOAD = 24, ALOAD = 25,
            ILOAD_1 = 27, ALOAD_0 = 42, ALOAD_2 = 44, IALOAD = 46, BALOAD = 51, ISTORE = 54, LSTORE = 55, FSTORE = 56,
            DSTORE = 57, ASTORE = 58, ISTORE_1 = 60, ISTORE_2 = 61, ASTORE_2 = 77, ASTORE_3 = 78, IASTORE = 79,
            BASTORE = 84, POP = 87, POP2 = 88, DUP = 89, DUP_X1 = 90, DUP_X2 = 91, DUP2 = 92, DUP2_X1 = 93,
            DUP2_X2 = 94, SWAP = 95, IADD = 96, LADD = 97, ISUB = 100, IMUL = 104, IDIV = 108, IINC = 132, I2L = 133,
            I2F = 134, I2D = 135, L2I = 136, F2I = 139, D2I = 142, IFEQ = 153, IFGT = 157, JSR = 168,
            RET = 169, IRETURN = 172, RETURN = 177, INVOKESPECIAL = 183, NEWARRAY = 188, ARRAYLENGTH = 190,
            MONITORENTER = 194, MONITOREXIT = 195, WIDE = 196, GOTO_W = 200, JSR_W = 201, T_BOOLEAN = 4, T_INT = 10;
    static final String[] TEXTS = {"Assembled", "java/lang/Object", "java/util/function/IntUnaryOperator", "<init>",
            "()V", "applyAsInt", "(I)I", "Code"};
    static final int THIS_CLASS = 9, SUPER_INIT = 13, MILLION = 14;

    /** A handler is a start, an end and a target, and catches everything. */
    static void writeMethod(DataOutputStream out, int name, int[] handler, int... code) throws IOException {
        for (int word : new int[] {1, name, name + 1, 1, 8})
            out.writeShort(word);
        out.writeInt(12 + code.length + (handler.length == 0 ? 0 : 8));
        out.writeShort(12);
        out.writeShort(310);
        out.writeInt(code.length);
        for (int octet : code)
            out.write(octet);
        out.writeShort(handler.length / 3);
        for (int word : handler)
            out.writeShort(word);
        out.write(new byte[handler.length == 0 ? 2 : 4]);
    }

    static byte[] assemble(int[] handler, int[] code) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(0xcafebabe00000031L);
        out.writeShort(MILLION + 1);
        for (String text : TEXTS) {
            out.write(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 7, 0, 3, 12, 0, 4, 0, 5, 10, 0, 10, 0, 12, 3});
        out.writeInt(1000000);
        for (int word : new int[] {0x21, THIS_CLASS, THIS_CLASS + 1, 1, THIS_CLASS + 2, 0, 2})
            out.writeShort(word);
        writeMethod(out, 4, new int[0], ALOAD_0, INVOKESPECIAL, 0, SUPER_INIT, RETURN);
        writeMethod(out, 6, handler, code);
        out.writeShort(0);
        return bytes.toByteArray();
    }

    static void runGuarded(String name, int[] handler, int... code) throws Exception {
        byte[] bytes = assemble(handler, code);
        Class<?> type = new RareBytecodes().defineClass(null, bytes, 0, bytes.length);
        IntUnaryOperator operator = (IntUnaryOperator) type.getConstructor().newInstance();
        StringBuilder line = new StringBuilder(name).append(':');
        for (int argument : new int[] {0, 5}) {
            line.append(' ');
            try {
                line.append(operator.applyAsInt(argument));
            } catch (RuntimeException e) {
                line.append(e.getClass().getName());
            }
        }
        System.out.println(line);
    }

    static void run(String name, int... code) throws Exception {
        runGuarded(name, new int[0], code);
    }

    /** Shuffles 1, 2, 3 and the argument, then reads the stack as decimal digits from the top down. */
    static void shuffle(String name, int opcode, int depth) throws Exception {
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        for (int octet : new int[] {ICONST_1, ICONST_2, ICONST_3, ILOAD_1, opcode, IINC, 1, 1})
            code.write(octet);
        for (int i = 1; i < depth; i++)
            code.write(new byte[] {BIPUSH, 10, IMUL, IADD});
        code.write(IRETURN);
        byte[] bytes = code.toByteArray();
        int[] octets = new int[bytes.length];
        for (int i = 0; i < bytes.length; i++)
            octets[i] = bytes[i];
        run(name, octets);
    }

    public static void main(String[] args) throws Exception {
        shuffle("nop", NOP, 4);
        shuffle("pop", POP, 3);
        shuffle("pop2", POP2, 2);
        shuffle("swap", SWAP, 4);
        shuffle("dup", DUP, 5);
        shuffle("dup_x1", DUP_X1, 5);
        shuffle("dup_x2", DUP_X2, 5);
        shuffle("dup2", DUP2, 6);
        shuffle("dup2_x1", DUP2_X1, 6);
        shuffle("dup2_x2", DUP2_X2, 6);
        run("dup_x2 under a long", LCONST_1, ILOAD_1, DUP_X2, I2L, LADD, L2I, ISUB, IRETURN);
        run("dup2_x2 of longs", LCONST_1, ILOAD_1, I2L, DUP2_X2, LADD, LADD, L2I, IRETURN);
        run("swap of a reference", ILOAD_1, NEWARRAY, T_INT, ICONST_2, SWAP, ARRAYLENGTH, ISUB, IRETURN);
        run("ldc_w", LDC_W, 0, MILLION, ILOAD_1, IADD, IRETURN);
        run("wide", ILOAD_1, WIDE, ISTORE, 1, 0, WIDE, IINC, 1, 0, 0x80, 0, WIDE, ILOAD, 1, 0,
                I2L, WIDE, LSTORE, 1, 1, WIDE, LLOAD, 1, 1, L2I, I2F, WIDE, FSTORE, 1, 3, WIDE, FLOAD, 1, 3, F2I,
                I2D, WIDE, DSTORE, 1, 4, WIDE, DLOAD, 1, 4, D2I,
                ICONST_3, NEWARRAY, T_INT, WIDE, ASTORE, 1, 6, WIDE, ALOAD, 1, 6, ARRAYLENGTH, IADD, IRETURN);
        run("goto_w", GOTO_W, 0, 0, 0, 7, ILOAD_1, IRETURN, IINC, 1, 2, GOTO_W, -1, -1, -1, -5);
        run("jsr twice", JSR, 0, 8, JSR, 0, 5, ILOAD_1, IRETURN, ASTORE_2, IINC, 1, 10, RET, 2);
        run("jsr_w and wide ret", JSR_W, 0, 0, 0, 7, ILOAD_1, IRETURN, WIDE, ASTORE, 1, 44, IINC, 1, 1, WIDE, RET, 1, 44);
        run("nested jsr", JSR, 0, 5, ILOAD_1, IRETURN, ASTORE_2, JSR, 0, 8, JSR, 0, 5, RET, 2,
                ASTORE_3, IINC, 1, 3, RET, 3);
        run("jsr in a loop", ICONST_0, JSR, 0, 8, ILOAD_1, IFGT, -1, -4, IRETURN,
                ASTORE_2, ILOAD_1, IADD, IINC, 1, -1, RET, 2);
        run("subroutine that does not return", JSR, 0, 5, ICONST_4, IRETURN,
                ASTORE_2, ILOAD_1, IFEQ, 0, 5, RET, 2, ICONST_1, IRETURN);
        run("a local that is an int for one caller and an array for the other",
                ICONST_1, ISTORE_2, JSR, 0, 18, ICONST_1, NEWARRAY, T_INT, DUP, ASTORE_2, ICONST_0, ILOAD_1, IASTORE,
                JSR, 0, 7, ALOAD_2, ICONST_0, IALOAD, IRETURN,
                ASTORE_3, BIPUSH, 100, NEWARRAY, T_INT, ARRAYLENGTH, ILOAD_1, IADD, ISTORE_1, RET, 3);
        runGuarded("finally", new int[] {0, 5, 10}, BIPUSH, 100, ILOAD_1, IDIV, ISTORE_1, JSR, 0, 11, ILOAD_1, IRETURN,
                POP, JSR, 0, 5, ILOAD_1, IRETURN, ASTORE_2, IINC, 1, 7, RET, 2);
        run("a boolean array keeps one bit", ICONST_1, NEWARRAY, T_BOOLEAN, DUP, ICONST_0, ILOAD_1, ICONST_2, IADD,
                BASTORE, ICONST_0, BALOAD, IRETURN);
        run("exit without enter", ALOAD_0, MONITOREXIT, ILOAD_1, IRETURN);
        run("locks released in the order taken", ICONST_1, NEWARRAY, T_INT, DUP, MONITORENTER, ALOAD_0, MONITORENTER,
                MONITOREXIT, ALOAD_0, MONITOREXIT, ILOAD_1, IRETURN);
        run("lock of null", ACONST_NULL, MONITORENTER, ILOAD_1, IRETURN);
    }
}
