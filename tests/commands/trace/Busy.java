import java.util.*;
import java.util.function.*;

/** Uses regions in every way: callers' frames, reuse in loops, eviction, threads, unwinding and collections. */
public class Busy {
    record Vector(double x, double y) {
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }
    }
    static class Node {
        final int value;
        Node next;
        Node(int value, Node next) { this.value = value; this.next = next; }
    }
    static Node kept;

    static synchronized int chain(int length, boolean keeps) {
        Node head = null;
        for (int i = 0; i < length; i++)
            head = new Node(i, head);
        if (keeps)
            kept = head;
        return head.next.value;
    }

    static int divide(int[] operands, int depth) {
        int[] copy = {operands[0], operands[1]};
        return depth == 0 ? copy[0] / copy[1] : divide(copy, depth - 1);
    }

    static String describe(int round) {
        List<String> words = new ArrayList<>();
        for (char letter = 'a'; letter < 'd'; letter++)
            words.add(letter + ":" + round);
        Supplier<String> joined = () -> String.join(" ", words);
        return joined.get();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> chain(3, true));
        other.start();
        other.join();
        Vector sum = new Vector(0, 0);
        for (int round = 0; round < 6; round++) {
            sum = sum.plus(new Vector(round, 0.5));
            try {
                System.out.println(describe(chain(3, round == 4)) + divide(new int[] {12, round}, 2));
            } catch (ArithmeticException e) {
                System.gc();
            }
        }
        System.out.println(sum.x() + " " + kept.value);
        System.exit(7);
    }
}
