import java.util.function.Supplier;

/** Each site says how many frames up its objects travel, and their bytes: "distance:bytes" or "never:bytes". */
public class Journeys {
    static class Node { Object next; }

    static final class Owner {
        final Object part = new int[4]; // 1:32
    }

    static final class Failure extends RuntimeException {
        Failure() { super(null, null, false, false); }
    }

    static Object published;

    static int stays() {
        Node node = new Node(); // 0:16
        return read(node);
    }

    static int read(Node node) { return node.next == null ? 0 : 1; }

    static Node made() {
        return new Node(); // 1:16 2:16 never:16
    }

    static Node passedOn() { return made(); }

    static void storeIn(Node holder) {
        holder.next = new long[2]; // 2:32
    }

    static void storeThrough(Node holder) { storeIn(holder); }

    static Node carrier() {
        Node inner = new Node(); // 1:16
        Node outer = new Node(); // 1:16
        outer.next = inner;
        return outer;
    }

    static void raise(int depth) {
        if (depth > 0) raise(depth - 1);
        throw new Failure(); // 3:40
    }

    static void overwritten(Node holder) {
        holder.next = new byte[1]; // 1:24
        holder.next = null;
    }

    static void copyInto(Object[] target) {
        Object[] source = new Object[1]; // 0:24
        source[0] = new Node(); // 1:16
        System.arraycopy(source, 0, target, 0, 1);
    }

    static void publishLater() {
        Node holder = new Node(); // never:16
        holder.next = new char[8]; // never:32
        published = holder;
    }

    static Object supplied() {
        return new short[4]; // 1:24
    }

    static Object forMain() {
        return new float[2]; // never:24
    }

    static void travel() {
        stays();
        made();
        passedOn();
        published = made();
        Node holder = new Node(); // 0:16
        storeThrough(holder);
        carrier();
        try { raise(2); } catch (Failure expected) { }
        overwritten(holder);
        copyInto(new Object[1]); // 0:24
        publishLater();
        new Owner(); // 0:16
        Supplier<Object> throughHiddenFrame = Journeys::supplied;
        throughHiddenFrame.get();
    }

    public static void main(String[] args) {
        travel();
        forMain();
    }
}
