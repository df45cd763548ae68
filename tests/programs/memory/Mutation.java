import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A seeded graph of old and young objects, changed through every kind of store, keeps its shape and its hashes. */
public class Mutation {
    static final class Node implements Cloneable {
        static int made;
        final int number = made++;
        int hash = System.identityHashCode(this);
        final long[] payload;
        Node left, right;

        Node(int length) {
            payload = new long[length];
            if (length > 0) payload[length - 1] = number;
        }

        Node copy() throws CloneNotSupportedException {
            Node copy = (Node) clone();
            copy.hash = System.identityHashCode(copy);
            return copy;
        }
    }

    static final int WIDTH = 3000;
    static Node[] table = new Node[WIDTH];
    static final AtomicReferenceArray<Node> ATOMIC = new AtomicReferenceArray<>(WIDTH);
    static Node single;

    static long digest(Node node, int depth) {
        if (node == null || depth == 0) return 1;
        int length = node.payload.length;
        if (node.hash != System.identityHashCode(node) || length > 0 && node.payload[length - 1] != node.number)
            throw new AssertionError("node " + node.number + " is damaged");
        return node.number + 31 * digest(node.left, depth - 1) + 17 * digest(node.right, depth - 1);
    }

    static void change(Random random) throws CloneNotSupportedException {
        int at = random.nextInt(WIDTH - 8), other = random.nextInt(WIDTH - 8);
        Node fresh = new Node(random.nextInt(5000) == 0 ? 100_000 : random.nextInt(60));
        switch (random.nextInt(9)) {
            case 0 -> table[at] = fresh;
            case 1 -> table[at].left = fresh;
            case 2 -> table[at].right = table[other].left;
            case 3 -> System.arraycopy(table, other, table, at, 3);
            case 4 -> System.arraycopy(new Node[] {fresh, table[other].copy()}, 0, table, at, 2);
            case 5 -> fresh.left = ATOMIC.getAndSet(at, table[other]);
            case 6 -> ATOMIC.compareAndSet(at, ATOMIC.get(at), fresh);
            case 7 -> single = fresh;
            default -> table[at].left = single;
        }
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(1);
        Arrays.setAll(table, i -> new Node(i % 5));
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < 25_000; i++) change(random);
            if (round % 3 == 0) System.gc();
            if (round % 2 == 0) table = table.clone();
            long sum = 0;
            for (int i = 0; i < WIDTH; i++) sum = sum * 3 + digest(table[i], 4) + digest(ATOMIC.get(i), 4);
            System.out.println(sum);
        }
    }
}
