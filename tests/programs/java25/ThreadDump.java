import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** A thread dump gives the state, the frames and the locks of platform and virtual threads, even locks in a region. */
public class ThreadDump {
    static final Object HELD = new Object(), AWAITED = new Object(), BLOCKER = new Object();
    static final Map<String, String> LABELS = new ConcurrentHashMap<>();
    static final List<Thread> THREADS = new ArrayList<>();

    interface Body {
        void run() throws InterruptedException;
    }

    static void label(int hash, String label) {
        LABELS.put("@" + Integer.toHexString(hash) + ">", " " + label + ">");
    }

    static void enter() {
        synchronized (HELD) {}
    }

    static void await(long timeout) throws InterruptedException {
        synchronized (AWAITED) {
            while (true) AWAITED.wait(timeout);
        }
    }

    static void holdLocals() {
        Object outer = new StringBuilder(), inner = new int[3];
        label(System.identityHashCode(outer), "outer");
        label(System.identityHashCode(inner), "inner");
        synchronized (outer) {
            synchronized (inner) {
                while (true) LockSupport.park(BLOCKER);
            }
        }
    }

    static void start(Thread.Builder builder, String name, Thread.State state, Body body) throws InterruptedException {
        Thread thread = builder.name(name).start(() -> {
            try {
                body.run();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        while (thread.getState() != state) Thread.sleep(1);
        THREADS.add(thread);
    }

    static void print(Thread thread, String dump) {
        int start = dump.indexOf("#" + thread.threadId() + " \"");
        List<String> lines = dump.substring(start, dump.indexOf("\n\n", start)).lines().toList();
        System.out.println(lines.getFirst().replaceAll("^#\\d+ | \\S+$", ""));
        for (String line : lines) {
            for (var label : LABELS.entrySet()) line = line.replace(label.getKey(), label.getValue());
            if (line.startsWith("    - ") || line.startsWith("    at ThreadDump.")) System.out.println(line);
        }
    }

    public static void main(String[] args) throws Exception {
        label(HELD.hashCode(), "held");
        label(AWAITED.hashCode(), "awaited");
        label(BLOCKER.hashCode(), "blocker");
        Path file = Path.of("dump.txt").toAbsolutePath();
        synchronized (HELD) {
            for (Thread.Builder builder : List.of(Thread.ofPlatform().daemon(), Thread.ofVirtual())) {
                start(builder, "entering", Thread.State.BLOCKED, ThreadDump::enter);
                start(builder, "waiting", Thread.State.WAITING, () -> await(0));
                start(builder, "waiting a while", Thread.State.TIMED_WAITING, () -> await(1_000_000));
                start(builder, "sleeping", Thread.State.TIMED_WAITING, () -> Thread.sleep(1_000_000));
                start(builder, "holding", Thread.State.WAITING, ThreadDump::holdLocals);
            }
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        }
        String dump = Files.readString(file);
        print(Thread.currentThread(), dump);
        for (Thread thread : THREADS) print(thread, dump);
    }
}
