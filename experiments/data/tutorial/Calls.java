public class Calls extends Thread {
    static void fail(RuntimeException problem) {
        throw problem;
    }

    @Override
    public void run() {
        try {
            fail(new IllegalStateException());
        } catch (IllegalStateException caught) {
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Calls();
        other.start();
        other.join();
    }
}
