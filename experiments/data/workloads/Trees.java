/** Builds and sums binary trees. Small ones die with the method that sums them; large ones replace each other. */
public class Trees {
    static final class Node {
        final Node left, right;

        Node(Node left, Node right) {
            this.left = left;
            this.right = right;
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    static final Node[] FOREST = new Node[16];

    static Node build(int depth) {
        return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
    }

    static int measure(int depth) {
        return build(depth).size();
    }

    public static void main(String[] args) {
        long nodes = 0;
        for (int round = 0; round < 100; round++) {
            FOREST[round % FOREST.length] = build(10);
            for (int i = 0; i < 40; i++) nodes += measure(2 + i % 7);
        }
        for (Node tree : FOREST) nodes += tree.size();
        System.out.println(nodes);
    }
}
