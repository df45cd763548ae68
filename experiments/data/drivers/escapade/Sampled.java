package escapade;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * Measures as Steady does, and has the sampler say where the bytes are allocated: Sampled RESULT.json CLASS [ARG...].
 * The samples go beside the result. With the property escapade.once, main is called only once, and its warm-up counts.
 */
public class Sampled extends Steady {
    private static final double SAMPLES = 20_000, WINDOW_NS = 200e6, LEAST_SINGLE_NS = 1e9;
    private static final int LEAST_INTERVAL_BYTES = 512, SINGLE_INTERVAL_BYTES = 64 << 10;

    private long bytesBefore;
    private int interval;

    private static native boolean loadCounters(String library);

    private static native void prepare(int intervalBytes);

    private static native void begin(int intervalBytes);

    private static native boolean end(String folder);

    private static native void callMain(Class<?> type, Method main, Constructor<?> constructor, String[] arguments);

    private Sampled(String[] words) {
        super(words);
    }

    @Override
    boolean findCounters() {
        return loadCounters(System.getProperty("java.home").concat("/lib/libmanagement.so"));
    }

    /** Calls main as `java` does. Reflection would generate code, and leave that work's profiles. */
    @Override
    Repeat findProgram(String[] words) throws ReflectiveOperationException, IOException {
        return new Repeat(words) {
            @Override
            void invoke(Method main, Constructor<?> constructor, String[] arguments) {
                callMain((constructor != null ? constructor : main).getDeclaringClass(), main, constructor, arguments);
            }
        };
    }

    @Override
    native long allocatedBytes();

    @Override
    native long cpuNs();

    @Override
    native long compilingNs();

    private void open(int intervalBytes) throws Throwable {
        interval = intervalBytes;
        prepare(intervalBytes);
        System.gc(); // threads are sampled from their next allocation buffer on
        bytesBefore = allocatedBytes();
        begin(intervalBytes);
    }

    private String close(long sampledCalls) throws Throwable {
        long bytes = allocatedBytes() - bytesBefore;
        if (!end(result.getParent())) return notMeasured("the samples could not be written");
        return measured((double) bytes / sampledCalls, text(", \"sampled_calls\": ", sampledCalls, ", \"interval_bytes\": ", interval));
    }

    @Override
    String settled(double bytes, double callNs) throws Throwable {
        long count = (long) Math.ceil(WINDOW_NS / callNs);
        open((int) Math.max(LEAST_INTERVAL_BYTES, bytes * count / SAMPLES));
        for (long left = count; left > 0; left--) call();
        return close(count);
    }

    /** The call ends with the process, whether by System.exit or with its last thread. */
    private void callOnce() throws Throwable {
        long startNs = cpuNs(), compilingStartNs = compilingNs();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                try {
                    double compiling = compilingNs() - compilingStartNs, running = cpuNs() - startNs;
                    String figures = close(1);
                    boolean isShort = running < LEAST_SINGLE_NS || compiling > COMPILING_SHARE * running;
                    writeResult(isShort ? notMeasured("one call is too short for the compiler to settle") : figures);
                } catch (Throwable e) {
                    e.printStackTrace();
                }
            }
        });
        open(SINGLE_INTERVAL_BYTES);
        call();
    }

    public static void main(String[] words) throws Throwable {
        Sampled driver = new Sampled(words);
        if (!Boolean.getBoolean("escapade.once")) driver.run();
        else if (driver.start()) driver.callOnce();
    }
}
