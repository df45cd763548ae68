import java.lang.reflect.Field;

/** Gives the collector a known amount of work. The first argument names the way. */
public class Holder {
    /** With its 16-byte header a block takes 1 KiB. */
    static final int BLOCK_BYTES = 1008;

    static Object[] held = new Object[40_000];
    static Object garbage;

    static void hold(int blocks) {
        for (int i = 0; i < blocks; i++) held[i] = new byte[BLOCK_BYTES];
    }

    static void churn(int blocks) {
        for (int i = 0; i < blocks; i++) garbage = new byte[BLOCK_BYTES];
        garbage = null;
    }

    static void collectThreeTimes() {
        for (int i = 0; i < 3; i++) System.gc();
    }

    static int holdInFrame(int blocks) {
        byte[] local = new byte[blocks * 1024];
        collectThreeTimes();
        return local.length;
    }

    static int fill() {
        int blocks = 0;
        try {
            for (; ; blocks++) held[blocks] = new byte[BLOCK_BYTES];
        } catch (OutOfMemoryError e) {
            held = null;
        }
        return blocks;
    }

    static void damage() throws ReflectiveOperationException {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        hold(1);
        unsafe.getAndAddInt(held, sun.misc.Unsafe.ARRAY_OBJECT_BASE_OFFSET, 4);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        int blocks = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "hold" -> hold(blocks);
            case "churn" -> churn(blocks);
            case "fill" -> System.out.println(fill());
            case "damage" -> damage();
            default -> {
                holdInFrame(blocks);
                return;
            }
        }
        collectThreeTimes();
    }
}
