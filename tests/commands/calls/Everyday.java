import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.*;
import java.util.regex.Pattern;

/** Everyday calls that allocate in the library, one method a line. main drops whatever they return. */
public class Everyday {
    static final List<Integer> LIST = new ArrayList<>(List.of(1, 2, 3, 4));
    static final Map<Integer, String> MAP = new HashMap<>(Map.of(1000, "a", 1001, "b"));
    static final Map<Integer, Integer> SHARED = new ConcurrentHashMap<>();
    static final Pattern WORD = Pattern.compile("[a-z]+");
    static Object sink;
    final List<Object> items = new ArrayList<>();
    private Map<String, List<Object>> index = new TreeMap<>();

    static int boxKept(int i) { sink = i + 1000; return 0; }
    static int boxDropped(int i) { Integer box = i + 1000; return box; }
    static Long boxReturned(int i) { return i + 1000L; }
    static int boxCached(int i) { sink = 7; return 0; }
    static int boxedKey(int i) { return MAP.get(1000 + (i & 1)).length(); }
    static int varargs(int i) { return Objects.hash(i + 1000, i + 0.5); }
    static int asList(int i) { return Arrays.asList("a", "b").size(); }
    static int listOf(int i) { sink = List.of("a", "b"); return 0; }
    static int concatKept(int i) { sink = "key" + i; return 0; }
    static int concatDropped(int i) { return ("key" + i).length(); }
    static int builder(int i) { return new StringBuilder().append("more than sixteen bytes").append(i).toString().length(); }
    static int substring(int i) { return "abcdef".substring(1 + (i & 3)).length(); }
    static int upperCase(int i) { sink = "abc".toUpperCase(); return 0; }
    static int split(int i) { return "a,b,c".split(",").length; }
    static int format(int i) { return String.format("%d", i).length(); }
    static int join(int i) { return String.join("-", "a", "b").length(); }
    static int bytes(int i) { return "abc".getBytes(StandardCharsets.UTF_8).length; }
    static int chars(int i) { return "abc".toCharArray().length; }
    static int digits(int i) { return Integer.toString(i).length(); }
    static int parse(int i) { return Integer.parseInt("123") + Objects.checkIndex(1, 2) + LIST.get(0); }
    static int iterator(int i) { int sum = 0; for (int item : LIST) sum += item; return sum; }
    static int entries(int i) { int sum = 0; for (var entry : MAP.entrySet()) sum += entry.getKey(); return sum; }
    static int anyList(List<Integer> list) { int sum = 0; for (int item : list) sum += item; return sum; }
    static int localList(int i) { List<Object> list = new ArrayList<>(); list.add(new int[1]); return list.size(); }
    static int localMap(int i) { Map<Integer, String> map = new HashMap<>(); map.put(i + 1000, ""); return map.size(); }
    static int localSet(int i) { Set<Integer> set = new HashSet<>(); set.add(i + 1000); return set.size(); }
    static int deque(int i) { Deque<String> deque = new ArrayDeque<>(); deque.push("a"); return deque.size(); }
    static int concurrent(int i) { SHARED.put(i + 1000, 1); return 0; }
    static int optional(int i) { return Optional.of("abc").map(String::length).orElse(0); }
    static int reference(int i) { Supplier<List<Object>> make = ArrayList::new; return make.get().size(); }
    static int comparator(int i) { return Comparator.comparing(String::length).compare("a", "bc"); }
    static int stream(int i) { return LIST.stream().mapToInt(item -> item + i).sum(); }
    static int copy(int i) { return Arrays.copyOf(new int[2], 4).length; }
    static int decimal(int i) { return BigDecimal.valueOf(i + 100).add(BigDecimal.TEN).signum(); }
    static int big(BigInteger value) { return value.multiply(value).signum(); }
    static int time(int i) { return LocalDate.ofEpochDay(i).plusDays(40).getYear() + Duration.ofMillis(i + 1).getNano(); }
    static int matches(int i) { return WORD.matcher("abc").matches() ? 1 : 0; }
    int field(int i) { items.add(new long[1]); return 0; }
    int privateField(int i) { return index.computeIfAbsent("key", key -> null) == null ? 0 : 1; }

    public static void main(String[] args) {
        for (int i = 0; i < 300; i++) {
            boxKept(i); boxDropped(i); boxReturned(i); boxCached(i); boxedKey(i); varargs(i); asList(i); listOf(i);
            concatKept(i); concatDropped(i); builder(i); substring(i); upperCase(i); split(i); format(i); join(i);
            bytes(i); chars(i); digits(i); parse(i); iterator(i); entries(i); anyList(LIST); localList(i); localMap(i);
            localSet(i); deque(i); concurrent(i); optional(i); reference(i); comparator(i); stream(i); copy(i);
            decimal(i); big(BigInteger.TEN); time(i); matches(i); new Everyday().field(i); new Everyday().privateField(i);
        }
    }
}
