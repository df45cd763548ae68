import static java.lang.invoke.MethodHandles.*;

import java.lang.invoke.VarHandle;
import java.nio.*;
import java.util.*;

public class VarHandles extends Show {
    static final VarHandle NEXT, SHARED, ELEMENT = arrayElementVarHandle(Object[].class);
    static Object shared;
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    final int fixed = 1;
    Object next;

    static {
        try {
            NEXT = lookup().findVarHandle(VarHandles.class, "next", Object.class);
            SHARED = lookup().findStaticVarHandle(VarHandles.class, "shared", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void exercise(String name, Object zero, Object one, Object two) {
        show(name, () -> {
            VarHandle handle = lookup().unreflectVarHandle(VarHandles.class.getDeclaredField(name));
            Object holder = new VarHandles();
            return List.of(handle.compareAndSet(holder, one, two), handle.compareAndExchange(holder, zero, one),
                           handle.getAndSet(holder, two), handle.getAcquire(holder));
        });
    }

    static void publish(VarHandles holder, Object[] array, int value) {
        NEXT.setRelease(holder, new int[] {value});
        SHARED.getAndSet(new int[] {value + 1});
        ELEMENT.compareAndSet(array, 0, array[0], new int[] {value + 2});
    }

    static int overwriteStack(int depth) {
        int[] junk = {-1};
        return depth == 0 ? junk[0] : overwriteStack(depth - 1) + junk[0];
    }

    public static void main(String[] args) {
        exercise("z", false, true, false);
        exercise("b", (byte) 0, (byte) -1, (byte) 2);
        exercise("s", (short) 0, (short) -1, (short) 2);
        exercise("j", 0L, 1L << 40, -2L);
        exercise("f", 0f, Float.NaN, 2f);
        exercise("d", 0d, -0d, 2d);
        VarHandles holder = new VarHandles();
        show("arithmetic", () -> {
            VarHandle handle = lookup().findVarHandle(VarHandles.class, "i", int.class);
            return List.of((int) handle.getAndAdd(holder, 6), (int) handle.getAndBitwiseXor(holder, 3), holder.i);
        });
        Object[] array = new Object[1];
        for (int round = 0; round < 3; round++) {
            publish(holder, array, round);
            overwriteStack(4);
            show("published", () -> Arrays.deepToString(new Object[] {NEXT.get(holder), shared, array[0]}));
        }
        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        show("view", () -> Long.toHexString((long) byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).get(bytes, 1)));
        show("buffer", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(8);
            byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN).getAndAdd(buffer, 4, 258);
            return buffer.get(5);
        });
        show("as method handle", () -> ELEMENT.toMethodHandle(VarHandle.AccessMode.GET).invoke(new String[] {"x"}, 0));
        show("bounds", () -> ELEMENT.get(array, 1));
        showFailure("store check", () -> ELEMENT.getAndSet(new String[1], 0, 1));
        showFailure("final", () -> lookup().findVarHandle(VarHandles.class, "fixed", int.class).getAndSet(holder, 2));
        showFailure("null", () -> NEXT.get((VarHandles) null));
        showFailure("wrong holder", () -> NEXT.get("text"));
        show("exact", () -> (String) NEXT.withInvokeExactBehavior().get(holder));
    }
}
