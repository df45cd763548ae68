public class Escape {
    static Point shared;

    static void keepLocal() {
        Point local = new Point();
        local.x = 1;
    }

    static void publish() {
        shared = new Point();
    }

    public static void main(String[] args) {
        keepLocal();
        publish();
        shared = null;
        System.gc();
    }
}

class Point {
    int x;
}
