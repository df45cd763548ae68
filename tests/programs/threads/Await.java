/** What the programs of this folder share. */
final class Await {
    interface Body {
        void run() throws Exception;
    }

    static Thread started(String name, Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                System.out.println(name + " threw " + e);
            }
        }, name);
        thread.start();
        return thread;
    }

    static void state(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void attempt(String label, Body body) {
        try {
            body.run();
            System.out.println(label + ": returned");
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }
}
