public class Unnamed {
    Unnamed next;

    void fail(int kind, long wide, Object parameter, int[][] changed) {
        Object local = null;
        if (kind == 0)
            next.next = null;
        if (kind == 1)
            parameter.hashCode();
        if (kind == 2)
            local.hashCode();
        if (kind == 3)
            changed[kind][0] = 0;
        changed = null;
        changed[0] = null;
    }

    static void loop(Unnamed node) {
        while (true)
            node = node.next;
    }

    public static void main(String[] args) {
        for (int kind = 0; kind < 6; kind++) {
            try {
                if (kind == 5)
                    loop(new Unnamed());
                new Unnamed().fail(kind, 0, null, new int[4][]);
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
