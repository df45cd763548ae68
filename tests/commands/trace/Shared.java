/** One site serves a caller that keeps its objects local and one that publishes them. */
public class Shared {
    static int[] kept;

    static int[] make() {
        return new int[1];
    }

    static int local() {
        return make()[0];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++)
            local();
        kept = make();
    }
}
