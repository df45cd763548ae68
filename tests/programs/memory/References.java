import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;

/** References are cleared and queued when their referents die, and not before. */
public class References {
    static Object kept, garbage;

    static void churn() {
        for (int i = 0; i < 5000; i++) garbage = new byte[8000];
    }

    static void weakAndPhantom() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        kept = new int[] {7};
        Reference<Object> weak = new WeakReference<>(kept, queue), phantom = new PhantomReference<>(kept, queue);
        churn();
        System.gc();
        System.out.println("while reachable: " + (weak.get() == kept) + " " + phantom.refersTo(kept) + " " + queue.poll());
        kept = null;
        System.gc();
        List<Object> queued = List.of(queue.remove(), queue.remove());
        System.out.println("then: " + weak.get() + " " + phantom.refersTo(null) + " " + queued.containsAll(List.of(weak, phantom)));
    }

    static void clearedWithoutBeingAsked() {
        Reference<Object> weak = new WeakReference<>(new Object());
        while (!weak.refersTo(null)) churn();
        System.out.println("allocation alone clears a weak reference");
    }

    static void softKeepsWeak() {
        Reference<Object> soft = new SoftReference<>(new int[1]), weak = new WeakReference<>(soft.get());
        System.gc();
        System.out.println("softly reachable: " + (soft.get() != null) + " " + (weak.get() == soft.get()));
    }

    static void softGivesWay() {
        List<Reference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 100; i++) cache.add(new SoftReference<>(new byte[1 << 20]));
        System.out.println("100 MiB through a soft cache: " + cache.get(0).get());
    }

    static void weakMap() throws InterruptedException {
        Map<Object, Integer> map = new WeakHashMap<>();
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            Object key = new Object();
            map.put(key, i);
            if (i % 100 == 99) keys.add(key);
        }
        for (System.gc(); map.size() > keys.size(); System.gc()) Thread.sleep(1);
        System.out.println("weak map: " + map.size() + " " + keys.stream().mapToInt(map::get).sum());
    }

    static void cleaner() throws InterruptedException {
        Cleaner cleaner = Cleaner.create();
        CountDownLatch cleaned = new CountDownLatch(10);
        for (int i = 0; i < 10; i++) cleaner.register(new Object(), cleaned::countDown);
        Object fenced = new Object();
        Cleaner.Cleanable early = cleaner.register(fenced, () -> System.out.println("cleaned by hand"));
        System.gc();
        cleaned.await();
        System.out.println("ten cleaned");
        early.clean();
        early.clean();
        Reference.reachabilityFence(fenced);
    }

    static void directBuffers() {
        long bytes = 0;
        for (int i = 0; i < 20; i++) bytes += ByteBuffer.allocateDirect(4 << 20).capacity();
        System.out.println("direct buffers beyond the limit: " + bytes);
    }

    static void internedStrings() {
        Reference<String> weak = new WeakReference<>(new StringBuilder("made ").append("late").toString().intern());
        kept = new StringBuilder("made ").append("and kept").toString().intern();
        System.gc();
        System.out.println("interned: " + weak.get() + " " + (new String((String) kept).intern() == kept));
        int shared = 0;
        for (int i = 0; i < 6000; i++) {
            String text = Integer.toString(i).repeat(2000).intern();
            if (i % 100 == 0 && new String(text).intern() == text) shared++;
        }
        System.out.println("more interned than fits: " + shared);
    }

    public static void main(String[] args) throws Exception {
        weakAndPhantom();
        clearedWithoutBeingAsked();
        softKeepsWeak();
        softGivesWay();
        weakMap();
        cleaner();
        directBuffers();
        internedStrings();
    }
}
