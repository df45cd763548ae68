/** Only a class with no instances yet can return a holder to an older frame. What the holder holds must go there too. */
public class HolderRaisedByLaterClass {
    static class Node {
        int value;
        Node first, second;

        Node(int value, Node first) {
            this.value = value;
            this.first = first;
        }

        Node(Node source, int depth) {
            if (depth >= 0) count(visit(new Node(source.value, null), depth - 1));
        }

        Node link(Node next) {
            second = next;
            return this;
        }

        Node visit(Node held, int depth) {
            if (depth < 0) return new Node(66, null);
            Node wrapper = new Wrapper(descend(this, depth - 1));
            Node holder = new Node(wrapper.value, held);
            count((isStrange ? (Node) Door.open() : holder).visit(holder, depth - 1));
            return new Node(holder, depth - 1);
        }
    }

    static class Copier extends Node {
        Copier(int value) {
            super(value, null);
        }

        @Override
        Node visit(Node other, int depth) {
            Node copy = new Node(value, other);
            copy.second = other;
            return copy.second != null ? copy.second : copy;
        }
    }

    static final class Wrapper extends Copier {
        final Node inner;

        Wrapper(Node inner) {
            super(7);
            this.inner = inner;
        }

        @Override
        Node visit(Node other, int depth) {
            return super.visit(inner, depth - 1).link(other);
        }
    }

    static final class Stranger extends Node {
        Stranger() {
            super(1, null);
        }
    }

    /** Never loaded, so that the analysis cannot tell the class of the receiver that it returns. */
    static final class Door {
        static Object open() {
            return new Stranger();
        }
    }

    static boolean isStrange;
    static int sum;

    static void count(Node node) {
        sum += node.value + 1;
    }

    static Node descend(Node node, int depth) {
        if (depth < 0) return new Node(15, null);
        new Node(node, depth - 1);
        return new Copier(node.value);
    }

    static void start(Node root, int depth) {
        Node node = new Node(88, null);
        node = node.link(node.second = new Node(node, depth));
        count(node.visit(node.value == 88 ? node : (root.second = node), depth));
    }

    public static void main(String[] args) {
        start(new Node(2, null), 6);
        System.out.println(sum);
    }
}
