// Status: 7
/** System.exit in any thread runs the hooks and ends the threads that are still busy or blocked. */
public class ExitFromThread {
    public static void main(String[] args) throws Exception {
        Thread removed = new Thread(() -> System.out.println("a removed hook must not run"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().removeShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Await.attempt("sleep in a hook", () -> Thread.sleep(2));
            Await.attempt("late hook", () -> Runtime.getRuntime().addShutdownHook(removed));
        }));
        Await.started("busy", () -> {
            while (true) Thread.yield();
        });
        Await.started("exiting", () -> System.exit(7)).join();
        System.out.println("main must not go on");
    }
}
