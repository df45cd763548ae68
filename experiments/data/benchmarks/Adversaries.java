/** Programs written to defeat optimistic placement. Usage: Adversaries NAME [SCALE]. Prints a checksum. Needs -Xss64m. */
public class Adversaries {
    static final class Link {
        final long value;
        final Link next;
        Link(long value, Link next) { this.value = value; this.next = next; }
    }

    static Link published = new Link(0, null);

    static long visit(int i, boolean escapes) {
        Link link = new Link(i, new Link(1, null));
        if (escapes) published = link;
        return link.value + published.value;
    }

    /** Nothing escapes during warm-up, and everything after it. */
    static long flip(int calls) {
        long sum = 0;
        for (int i = 0; i < calls; i++) sum += visit(i, i > calls / 10);
        return sum;
    }

    /** Quiet and escaping phases alternate, so that a site is tempted back to the stack. */
    static long oscillate(int calls) {
        long sum = 0;
        for (int i = 0; i < calls; i++) sum += visit(i, (i & 0x4000) != 0);
        return sum;
    }

    /** Escapes grow ever more frequent, and so pass just under any threshold. */
    static long creep(int calls) {
        long sum = 0;
        for (int period = 256; period > 1; period /= 2) {
            for (int i = 0; i < calls / 8; i++) sum += visit(i, i % period == 0);
        }
        return sum;
    }

    /** Rare evictions on top of a deep stack whose frames all hold objects. */
    static long deep(int depth, int calls) {
        Link held = new Link(depth, null);
        long sum = 0;
        if (depth > 0) sum = deep(depth - 1, calls);
        else for (int i = 0; i < calls; i++) sum += visit(i, i % 500 == 499);
        return sum + held.value;
    }

    static long pass(Link link, int depth, boolean escapes) {
        if (depth > 0) return pass(link, depth - 1, escapes) + link.value;
        if (escapes) published = link;
        return published.value;
    }

    /** The evicted object belongs to the oldest frame, and every frame above has an alias of it. */
    static long aliased(int depth) {
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            boolean escapes = i % 500 == 499;
            sum += pass(new Link(i, null), escapes ? depth : 0, escapes);
        }
        return sum;
    }

    /** Each frame of a deep stack publishes its object on the way back. */
    static long unwind(int depth, boolean escapes) {
        Link held = new Link(depth, null);
        long sum = depth == 0 ? 0 : unwind(depth - 1, escapes);
        if (escapes) published = held;
        return sum + held.value + published.value;
    }

    static long unwinds(int depth) {
        long sum = 0;
        for (int i = 0; i < 400; i++) sum += unwind(depth, i % 100 == 99);
        return sum;
    }

    static long build(int length, boolean escapes) {
        Link head = null;
        for (int i = 0; i < length; i++) head = new Link(i, head);
        if (escapes) published = head;
        long sum = 0;
        for (Link link = head; link != null; link = link.next) sum += link.value;
        return sum;
    }

    /** Many short chains die young. Now and then a long one escapes, once it is complete. */
    static long chain(int length) {
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += i % 1000 == 999 ? build(length, true) : build(4, false);
        return sum;
    }

    public static void main(String[] args) {
        int scale = args.length > 1 ? Integer.parseInt(args[1]) : 1, calls = 2_000_000 * scale, depth = 5000 * scale;
        System.out.println(switch (args[0]) {
            case "flip" -> flip(calls);
            case "oscillate" -> oscillate(calls);
            case "creep" -> creep(calls);
            case "deep" -> deep(depth, calls);
            case "aliased" -> aliased(depth);
            case "unwind" -> unwinds(depth);
            case "chain" -> chain(20_000 * scale);
            default -> throw new IllegalArgumentException("unknown adversary");
        });
    }
}
