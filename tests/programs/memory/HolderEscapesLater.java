/** A holder can escape only through a class that has no instances yet, and what it holds is proved local until then. */
public class HolderEscapesLater {
    static class Node {
        Node next;
        int value = 1;

        void visit() {}

        Node unwrap() {
            return null;
        }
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

        @Override
        Node unwrap() {
            return inner;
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

    static Node make(boolean isReturned) {
        Node held = new Node();
        Node holder = new Node();
        holder.next = held;
        if (!isReturned) return null;
        Node box = new Node();
        box.next = new Late(holder);
        return box.next.unwrap();
    }

    static int use(boolean isReturned) {
        Node made = make(isReturned);
        return made == null ? 0 : made.next.value;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += use(i == 950) + run(i == 900);
        System.out.println(sum + " " + kept.next.value);
    }
}
