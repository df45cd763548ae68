package escapade;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures what one call of a program's main method allocates on HotSpot, in all threads, once that has settled:
 * Steady RESULT.json CLASS [ARG...]. The property escapade.seconds is the least CPU time to run for, and escapade.limit
 * the seconds after which the process will be killed.
 *
 * The program shares the library's profiles with this code, and C2 removes less if they show other classes. So the code
 * that Sampled inherits has no lambda, no plus on strings, and as little of the library as it can.
 */
public class Steady {
    private static final long SAMPLE_NS = 10_000_000;
    private static final int LEAST_SAMPLES = 12;
    private static final double TOLERANCE = 0.01, USED_LIMIT = 0.8;
    static final double COMPILING_SHARE = 0.1;

    /** The bytes and time of a call, over as many calls as fill SAMPLE_NS, and the totals of time at the end of them. */
    private record Sample(double bytes, double callNs, long elapsedNs, long compilingNs) {}

    final File result;
    private final String[] words;
    private final List<Sample> samples = new ArrayList<>();
    private final long startNs = System.nanoTime();
    private CompilationMXBean compiler;
    private OperatingSystemMXBean system;
    private Repeat program;
    private MethodHandle allocated;
    private long calls;

    Steady(String[] words) {
        this.words = words;
        result = new File(words[0]);
    }

    long allocatedBytes() throws Throwable {
        return (long) allocated.invokeExact();
    }

    long cpuNs() {
        return system.getProcessCpuTime();
    }

    long compilingNs() {
        return compiler.getTotalCompilationTime() * 1_000_000;
    }

    Repeat findProgram(String[] words) throws ReflectiveOperationException, IOException {
        return new Repeat(words);
    }

    final void call() throws Throwable {
        calls++;
        program.call();
    }

    private Sample takeSample() throws Throwable {
        long callsBefore = calls, beginNs = System.nanoTime(), before = allocatedBytes();
        do call();
        while (System.nanoTime() < beginNs + SAMPLE_NS);
        double count = calls - callsBefore, bytes = allocatedBytes() - before;
        long nowNs = System.nanoTime();
        return new Sample(bytes / count, (nowNs - beginNs) / count, nowNs - startNs, compilingNs());
    }

    /** Of one quarter of the samples, from 0 to 3. It is a Shell sort, since Arrays.sort has lambdas on JDK 25. */
    private double median(int quarter) {
        int first = quarter * samples.size() / 4;
        double[] bytes = new double[(quarter + 1) * samples.size() / 4 - first];
        for (int i = 0; i < bytes.length; i++) bytes[i] = samples.get(first + i).bytes;
        for (int gap = bytes.length / 2; gap > 0; gap /= 2) {
            for (int i = gap; i < bytes.length; i++) {
                double moved = bytes[i];
                int to = i;
                for (; to >= gap && bytes[to - gap] > moved; to -= gap) bytes[to] = bytes[to - gap];
                bytes[to] = moved;
            }
        }
        return bytes[bytes.length / 2];
    }

    /** Why the figure cannot be trusted yet, or null. A level stretch proves little while the compiler is at work. */
    private String doubt(double largestBytes) {
        if (samples.size() < LEAST_SAMPLES) return "too few calls fit in the time limit";
        if (Math.abs(median(3) - median(2)) > TOLERANCE * largestBytes) return "the bytes of a call were still changing";
        Sample middle = samples.get(samples.size() / 2 - 1), last = samples.get(samples.size() - 1);
        boolean compiles = last.compilingNs - middle.compilingNs > COMPILING_SHARE * (last.elapsedNs - middle.elapsedNs);
        return compiles ? "the compiler was still at work" : null;
    }

    /** The result, given what a call takes by now. */
    String settled(double bytes, double callNs) throws Throwable {
        return measured(bytes, "");
    }

    private String measure() throws Throwable {
        double leastCpuNs = 1e9 * Double.parseDouble(System.getProperty("escapade.seconds", "10"));
        double limitNs = 1e9 * USED_LIMIT * Long.getLong("escapade.limit", 600);
        for (int nextCheck = LEAST_SAMPLES; ; ) {
            Sample sample = takeSample();
            samples.add(sample);
            boolean isLate = sample.elapsedNs > limitNs;
            if (!isLate && (samples.size() < nextCheck || cpuNs() < leastCpuNs)) continue;
            String doubt = doubt(samples.size() < LEAST_SAMPLES ? 0 : Math.max(median(0), median(3)));
            if (doubt == null) return settled(median(3), sample.callNs);
            if (isLate) return notMeasured(text("it had not settled after ", calls, " calls: ", doubt));
            nextCheck = samples.size() + samples.size() / 8;
        }
    }

    static String text(Object... parts) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) text.append(part);
        return text.toString();
    }

    final String measured(double bytes, String moreMembers) {
        return text("{\"heap\": {\"bytes\": ", Math.round(bytes), "}, \"calls\": ", calls, moreMembers, "}");
    }

    static String notMeasured(String reason) {
        return text("{\"not_measured\": \"", reason, "\"}");
    }

    final void writeResult(String json) throws IOException {
        try (OutputStream file = new FileOutputStream(result)) {
            file.write(json.getBytes("UTF-8"));
        }
    }

    boolean findCounters() throws IllegalAccessException {
        compiler = ManagementFactory.getCompilationMXBean();
        system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        try {
            allocated = MethodHandles.publicLookup()
                    .findVirtual(ThreadMXBean.class, "getTotalThreadAllocatedBytes", MethodType.methodType(long.class))
                    .bindTo(ManagementFactory.getThreadMXBean());
            return true;
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    /** Returns whether this JVM can be measured. Either way it writes the result that stands if no other follows. */
    final boolean start() throws Throwable {
        String lack = null;
        if (System.getProperty("java.vm.info").contains("interpreted")) lack = "its JVM has no compiler";
        else if (!findCounters()) lack = "its JDK cannot count the bytes of all threads, as 17.0.9 and 21 can";
        writeResult(notMeasured(lack != null ? lack : "its main does not return"));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        if (lack == null) program = findProgram(words);
        return lack == null;
    }

    final void run() throws Throwable {
        PrintStream errors = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream())); // or a log of millions of calls fills the disk
        try {
            if (start()) writeResult(measure());
        } finally {
            System.setErr(errors);
        }
        System.exit(0); // whatever threads the program has left
    }

    public static void main(String[] words) throws Throwable {
        new Steady(words).run();
    }
}
