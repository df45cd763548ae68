import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;

/** Work that grows in one dimension. Usage: Scaling NAME SIZE. Prints a checksum. `depth` needs -Xss64m. */
public class Scaling {
    static final class Link {
        final int value;
        final Link next;
        Link(int value, Link next) { this.value = value; this.next = next; }
    }

    static Link published;

    /** One object in a hundred stays alive. */
    static long allocation(int objects) {
        Link kept = new Link(0, null);
        for (int i = 0; i < objects; i++) {
            published = new Link(i, kept);
            if (i % 100 == 0) kept = published;
        }
        return kept.value;
    }

    public abstract static class Reader {
        public abstract int read(int[] cell);
    }

    public static class Reader0000000 extends Reader {
        @Override public int read(int[] cell) { return cell[0] + new int[3].length; }
    }

    static final class Copier extends ClassLoader {
        Class<?> define(String template, int number) {
            String renamed = template.replace("Reader0000000", "Reader".concat(Integer.toString(1_000_000 + number)));
            byte[] bytes = renamed.getBytes(StandardCharsets.ISO_8859_1);
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static int read(Reader reader, int value) { return reader.read(new int[] {value}); }

    /** Every class overrides one method, which is called as soon as the class is loaded. */
    static long classes(int count) throws IOException, ReflectiveOperationException {
        byte[] bytes = Scaling.class.getResourceAsStream("Scaling$Reader0000000.class").readAllBytes();
        String template = new String(bytes, StandardCharsets.ISO_8859_1);
        Copier copier = new Copier();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Reader reader = (Reader) copier.define(template, i).getConstructor().newInstance();
            for (int call = 0; call < 100; call++) sum += read(reader, call);
        }
        return sum;
    }

    /** All the threads are alive at once. */
    static long threads(int count) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(count);
        Thread[] threads = new Thread[count];
        long[] sum = {0};
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(() -> {
                started.countDown();
                try {
                    started.await();
                } catch (InterruptedException impossible) {
                    throw new AssertionError(impossible);
                }
                synchronized (sum) {
                    sum[0] += allocation(1000);
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        return sum[0];
    }

    /** Each frame holds one object and publishes another, so collections happen under the whole stack. */
    static long descend(int depth) {
        Link held = new Link(depth, null);
        published = new Link(depth, null);
        return (depth == 0 ? 0 : descend(depth - 1)) + held.value;
    }

    static long depth(int frames) {
        long sum = 0;
        for (int i = 0; i < 100; i++) sum += descend(frames);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        int size = Integer.parseInt(args[1]);
        System.out.println(switch (args[0]) {
            case "allocation" -> allocation(size);
            case "classes" -> classes(size);
            case "threads" -> threads(size);
            case "depth" -> depth(size);
            default -> throw new IllegalArgumentException("unknown dimension");
        });
    }
}
