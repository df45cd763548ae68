/** Programs that HotSpot's column must count in full, or refuse. */
public class Awkward {
    static Object sink;
    static int calls;

    static void work(int count) {
        for (int i = 0; i < count; i++) sink = new long[2];
    }

    public static void main(String[] args) throws InterruptedException {
        calls++;
        switch (args[0]) {
            case "exit" -> System.exit(0);
            case "once" -> work(calls == 1 ? 10_000 : 0);
            case "grow" -> work(100 * calls);
            default -> {
                if (calls == 1) sink = new byte[1000];
                Thread worker = new Thread(() -> work(100_000));
                worker.start();
                worker.join();
            }
        }
    }
}
