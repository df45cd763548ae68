/** One factory, whose objects escape from one caller and stay with another. Usage: Callers ESCAPING_CALLS_PER_LOCAL */
public class Callers {
    static final class Node {
        int value;
    }

    static Node published;

    static Node make(int value) {
        Node node = new Node();
        node.value = value;
        return node;
    }

    static int keep(int value) {
        return make(value).value & 1;
    }

    static void publish(int value) {
        published = make(value);
    }

    public static void main(String[] args) {
        int escapingCalls = Integer.parseInt(args[0]);
        int odd = 0;
        for (int i = 0; i < 100_000; i++) {
            odd += keep(i);
            for (int j = 0; j < escapingCalls; j++) publish(j);
        }
        System.out.println(odd);
    }
}
