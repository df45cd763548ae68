/** A holder can escape only through a class that has no instances yet, and what it holds is proved local until then. */
public class HolderEscapesLater {
    static class Node {
        Node next;
        int value = 1;

        void visit() {}
    }

    static final class Late extends Node {
        final Node inner;

        Late(Node inner) {
            this.inner = inner;
        }

        @Override
        void visit() {
            kept = inner;
        }
    }

    static Node kept;

    static int run(boolean escapes) {
        Node held = new Node();
        Node holder = new Node();
        holder.next = held;
        if (escapes) {
            Node box = new Node();
            box.next = new Late(holder);
            box.next.visit();
        }
        return ++held.value;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += run(i == 900);
        System.out.println(sum + " " + kept.next.value);
    }
}
