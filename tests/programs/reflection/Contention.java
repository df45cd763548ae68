import java.util.*;
import java.util.concurrent.*;

/** Threads that want one class at once, and hierarchies that loop. */
public class Contention {
    static final CountDownLatch STARTED = new CountDownLatch(1), RELEASED = new CountDownLatch(1);

    static class Slow {
        static final int VALUE = compute();

        static int compute() {
            STARTED.countDown();
            try {
                RELEASED.await();
            } catch (InterruptedException cause) {
                throw new AssertionError(cause);
            }
            return 42;
        }
    }

    public static class Egg extends Hen {}

    public static class Hen extends Dam {}

    public static class Dam {}

    /** Holds each thread back until all have asked for the class. */
    static class Parallel extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        final CyclicBarrier together = new CyclicBarrier(3);

        Parallel() {
            super(null);
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            try {
                if (name.endsWith("Dam"))
                    together.await();
            } catch (InterruptedException | BrokenBarrierException cause) {
                throw new AssertionError(cause);
            }
            return super.loadClass(name);
        }

        @Override
        protected Class<?> findClass(String name) {
            byte[] bytes = Loaders.bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static class Looping extends ClassLoader {
        Looping() {
            super(null);
        }

        @Override
        protected Class<?> findClass(String name) {
            var latin = java.nio.charset.StandardCharsets.ISO_8859_1;
            byte[] bytes = new String(Loaders.bytesOf(name), latin).replace("$Dam", "$Egg").getBytes(latin);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        Future<Integer> first = pool.submit(() -> Slow.VALUE);
        STARTED.await();
        Future<Integer> second = pool.submit(() -> Slow.VALUE);
        Attempt.show("during", () -> second.get(50, TimeUnit.MILLISECONDS));
        RELEASED.countDown();
        System.out.println(first.get() + " " + second.get());

        ClassLoader loader = new Parallel();
        Callable<Class<?>> load = () -> Class.forName("Contention$Dam", true, loader);
        Set<Class<?>> loaded = new HashSet<>();
        for (Future<Class<?>> each : pool.invokeAll(List.of(load, load, load)))
            loaded.add(each.get());
        System.out.println(loaded);
        pool.shutdown();

        Attempt.show("loop", () -> Class.forName("Contention$Egg", false, new Looping()));
    }
}
