import com.github.benmanes.caffeine.cache.*;
import java.util.stream.IntStream;

public class Caches {
    public static void main(String[] args) {
        AsyncLoadingCache<Integer, String> cache = Caffeine.newBuilder().maximumSize(100).buildAsync(key -> "#" + key);
        System.out.println(IntStream.range(0, 20000).parallel().map(i -> cache.get(i % 700).join().length()).sum());
        Cache<Object, String> weak = Caffeine.newBuilder().weakKeys().recordStats().build();
        for (int i = 0; i < 5000; i++)
            weak.get(new Object(), key -> "value");
        System.out.println(weak.stats().missCount());
    }
}
