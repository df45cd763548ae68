/** Three lines box at one site of the JDK, each with a fate of its own. */
public class Shared {
    static Object first, second;

    static int local(int i) { Integer box = i; return box.hashCode(); }
    static void one(int i) { first = i; }
    static void other(int i) { second = i; } // <script>ran = 1</script>

    public static void main(String[] args) {
        for (int i = 1000; i < 11_000; i++) {
            local(i);
            one(i);
            one(-i);
            other(i);
        }
    }
}
