import java.io.*;
import java.util.*;
import java.util.function.Supplier;

/** The stream's bytes depend on computed serial versions, and reading back skips constructors. */
public class Serialization {
    static class Plain {
        int fromConstructor = 5;
    }

    static class Node extends Plain implements Serializable {
        static final List<String> LOG = new ArrayList<>();
        private final String name;
        transient int cache = 9;
        Node next;
        double[] weights = {1.5};

        Node(String name) {
            this.name = name;
            fromConstructor = 6;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeUTF("extra");
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            LOG.add(name + " " + in.readUTF() + " " + cache + " " + fromConstructor);
        }
    }

    static class Heir extends Node {
        Heir() {
            super("heir");
        }
    }

    record Range(int low, List<String> labels) implements Serializable {}

    public static class External implements Externalizable {
        long value;

        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeLong(77);
        }

        public void readExternal(ObjectInput in) throws IOException {
            value = in.readLong();
        }
    }

    static byte[] write(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        return (T) new ObjectInputStream(new ByteArrayInputStream(write(object))).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node ring = new Node("first");
        ring.next = new Heir();
        ring.next.next = ring;
        Attempt.show("bytes", () -> HexFormat.of().formatHex(write(ring)));
        Node copied = copy(ring);
        System.out.println((copied.next.next == copied) + " " + Node.LOG);
        Attempt.show("record", () -> copy(new Range(2, List.of("a", "b"))));
        Attempt.show("external", () -> copy(new External()).value);
        Attempt.show("library", () -> copy(new Object[] {
            new TreeMap<>(Map.of(1, 'x')), EnumSet.of(Thread.State.NEW), new java.math.BigDecimal("1.50"),
            java.time.LocalDate.of(2000, 2, 29), int[].class, new java.util.concurrent.ConcurrentHashMap<>(Map.of(1, 2))}));
        String captured = "captured";
        Attempt.show("lambda", () -> copy((Supplier<String> & Serializable) () -> captured + args.length).get());
        Attempt.show("exception", () -> copy(new IOException("kept")).getStackTrace()[0].getClassName());
        Attempt.show("refused", () -> copy(new Plain()));
    }
}
