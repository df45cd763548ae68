/** A ring whose nodes are renewed far above the frame that owns it. Usage: Followers DEPTH LENGTH TURNS */
public class Followers {
    static final class Node {
        int value;
    }

    static final class Ring {
        Node newest;
        Node[] nodes;

        Ring(int length) {
            nodes = new Node[length];
        }

        /** Returns the value that was there. */
        int renew(int index) {
            newest = new Node();
            newest.value = 1;
            Node oldest = nodes[index];
            nodes[index] = newest;
            return oldest == null ? 0 : oldest.value;
        }
    }

    static int turn(Ring ring, int depth, int turns) {
        if (depth > 0) return turn(ring, depth - 1, turns);
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += ring.renew(i % ring.nodes.length);
        return sum;
    }

    static int own(int depth, int length, int turns) {
        return turn(new Ring(length), depth, turns);
    }

    public static void main(String[] args) {
        System.out.println(own(Integer.parseInt(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2])));
    }
}
