import java.io.*;

/** Programs that HotSpot's column must count in full, or refuse. */
public class Awkward {
    static Object sink;
    static int calls;

    static void work(int count) {
        for (int i = 0; i < count; i++) sink = new long[2];
    }

    static int readCount() throws IOException {
        try (InputStream input = System.in) {
            return Integer.parseInt(new String(input.readNBytes(6)));
        }
    }

    public static void main(String[] args) throws Exception {
        calls++;
        switch (args[0]) {
            case "exit" -> System.exit(0);
            case "once" -> work(calls == 1 ? 10_000 : 0);
            case "grow" -> work(100 * calls);
            case "removed" -> {
                for (int i = 0; i < 20_000; i++) calls += JitCases.recordReturn(i);
                calls += Integer.toString(calls).hashCode();
            }
            default -> {
                if (calls == 1) sink = new byte[1000];
                int count = readCount();
                Thread worker = new Thread(() -> work(count));
                worker.start();
                worker.join();
            }
        }
    }
}
