import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Executors, futures and parallel streams. */
public class Pools {
    record Span(int from, int to) {}

    static final class Sum extends RecursiveTask<Long> {
        private final Span span;

        Sum(Span span) {
            this.span = span;
        }

        @Override
        protected Long compute() {
            if (span.to() - span.from() < 100) return IntStream.range(span.from(), span.to()).asLongStream().sum();
            int middle = (span.from() + span.to()) / 2;
            Sum left = new Sum(new Span(span.from(), middle));
            left.fork();
            return new Sum(new Span(middle, span.to())).compute() + left.join();
        }
    }

    static void fixedPool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        Map<Integer, LongAdder> tally = new ConcurrentHashMap<>();
        List<Callable<String>> tasks = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            int number = i;
            tasks.add(() -> {
                for (int n = 0; n < 2000; n++) tally.computeIfAbsent(n * number % 5, key -> new LongAdder()).increment();
                return "task" + number;
            });
        }
        for (Future<String> result : pool.invokeAll(tasks)) System.out.print(result.get() + ";");
        System.out.println(new TreeMap<>(tally));
        Await.attempt("failure", () -> pool.submit(() -> List.of().iterator().next()).get());
        Future<?> endless = pool.submit(() -> new CountDownLatch(1).await(1, TimeUnit.DAYS));
        Await.attempt("timeout", () -> endless.get(3, TimeUnit.MILLISECONDS));
        System.out.println("cancelled " + endless.cancel(true));
        pool.shutdown();
        System.out.println("terminated " + pool.awaitTermination(1, TimeUnit.MINUTES));
    }

    static void scheduled() throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch ticks = new CountDownLatch(4);
        timer.schedule(() -> System.out.println("must not run"), 1, TimeUnit.HOURS);
        timer.scheduleAtFixedRate(ticks::countDown, 1, 2, TimeUnit.MILLISECONDS);
        ticks.await();
        System.out.println(timer.schedule(() -> "delayed", 3, TimeUnit.MILLISECONDS).get());
        timer.shutdownNow();
    }

    static void futures() {
        CompletableFuture<Integer> six = CompletableFuture.supplyAsync(() -> 2).thenApplyAsync(n -> n * 3);
        CompletableFuture<Span> span = six.thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), Span::new);
        System.out.println(span.thenCompose(s -> CompletableFuture.supplyAsync(s::toString)).join());
        System.out.println(six.thenApplyAsync(n -> "" + 1 / (n - 6)).exceptionally(Throwable::toString).join());
        Await.attempt("orTimeout", () -> new CompletableFuture<>().orTimeout(2, TimeUnit.MILLISECONDS).join());
    }

    static void streams() {
        System.out.println(new ForkJoinPool(3).invoke(new Sum(new Span(0, 20_000))));
        System.out.println((Object) IntStream.range(0, 20_000).parallel().mapToObj(n -> new Span(n % 7, n))
                .collect(Collectors.groupingBy(Span::from, TreeMap::new, Collectors.summingLong(Span::to))));
        System.out.println(IntStream.range(0, 20_000).parallel().map(n -> n * 7919 % 10_007).sorted().distinct()
                .skip(5000).limit(4).boxed().toList());
    }

    public static void main(String[] args) throws Exception {
        fixedPool();
        scheduled();
        futures();
        streams();
    }
}
