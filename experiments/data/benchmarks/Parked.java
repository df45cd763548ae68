import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/** Parks COUNT virtual threads at once, each with an object that does not escape: Parked COUNT. Needs JDK 21. */
public class Parked {
    record Pair(long left, long right) {}

    public static void main(String[] args) throws InterruptedException {
        int count = Integer.parseInt(args[0]);
        CountDownLatch arrived = new CountDownLatch(count), gate = new CountDownLatch(1);
        LongAdder total = new LongAdder();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < count; i++) {
                int number = i;
                executor.submit(() -> {
                    Pair pair = new Pair(number, 1);
                    arrived.countDown();
                    gate.await();
                    total.add(pair.left() + pair.right());
                    return null;
                });
            }
            arrived.await();
            gate.countDown();
        }
        System.out.println(total);
    }
}
