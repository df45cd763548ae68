/** Objects that start in a frame and then escape. Usage: Evictions NAME */
public class Evictions {
    static final class Node {
        Node next;
        int value;
    }

    static Object published;
    static Node[] table = new Node[4000];

    /** One call in a thousand publishes a locked, hashed node that is aliased from a slot, a field and a cycle. */
    static boolean aliased(boolean escapes) {
        Node holder = new Node();
        Node node = new Node();
        Node tail = new Node();
        holder.next = node;
        node.next = tail;
        tail.next = node;
        int hash = System.identityHashCode(node);
        synchronized (node) {
            if (escapes) published = node;
            node.value = 7;
            if (!Thread.holdsLock(holder.next)) return false;
        }
        return holder.next == node && tail.next == node && holder.next.value == 7 && !Thread.holdsLock(node)
                && System.identityHashCode(tail.next) == hash && (!escapes || published == node);
    }

    static void publish(int i) {
        Node node = new Node();
        table[i % table.length] = node;
    }

    /** The nodes of a large frame leave it one at a time, the oldest first. */
    static int leaveOneByOne() {
        Node[] local = new Node[table.length];
        for (int i = 0; i < local.length; i++) (local[i] = new Node()).value = i;
        int sum = 0;
        for (int i = 0; i < local.length; i++) sum += (table[i] = local[i]).value;
        return sum;
    }

    static final class Keeper {
        Node last;

        void renew() {
            last = new Node();
        }
    }

    static final Keeper KEEPER = new Keeper();

    static void holdToTheEnd() {
        Node node = new Node();
        System.exit(node.value);
    }

    public static void main(String[] args) {
        int result = 0;
        switch (args[0]) {
            case "aliased" -> { for (int i = 1; i <= 100_000; i++) result += aliased(i % 1000 == 0) ? 1 : 0; }
            case "always" -> { for (int i = 0; i < 100_000; i++) publish(i); }
            case "kept" -> { for (int i = 0; i < 3; i++) KEEPER.renew(); }
            case "oneByOne" -> result = leaveOneByOne();
            default -> holdToTheEnd();
        }
        System.out.println(result);
    }
}
