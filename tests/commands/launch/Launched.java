import java.util.Arrays;
import java.util.Set;

public class Launched {
    static class Inheriting extends Launched {}

    static class NoMain {
        static void main(String[] args) { System.out.println("main that is not public"); }
    }

    static class InstanceMain {
        public void main(String[] args) { System.out.println("main of " + getClass()); }
    }

    static class ValueMain {
        public static int main(String[] args) {
            return 0;
        }
    }

    static class FailingInitializer {
        static int value = Integer.parseInt("1") / Integer.parseInt("0");

        public static void main(String[] args) {}
    }

    static class Asserting {
        static boolean isEnabled() {
            boolean enabled = false;
            assert enabled = true;
            return enabled;
        }
    }

    static int depth() {
        try {
            return depth() + 1;
        } catch (StackOverflowError e) {
            return 0;
        }
    }

    static void outliveMain() {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            try {
                main.join();
                System.out.println("after main");
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        switch (args[0]) {
            case "echo" -> System.out.println(Arrays.toString(args));
            case "properties" -> Arrays.stream(args).skip(1).map(System::getProperty).forEach(System.out::println);
            case "exit" -> System.exit(Integer.parseInt(args[1]));
            case "halt" -> Runtime.getRuntime().halt(9);
            case "throw" -> {
                outliveMain();
                throw new IllegalStateException("outer", new Error("inner"));
            }
            case "handle" -> {
                Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println(thread + " " + e));
                throw new Error("handled");
            }
            case "cat" -> System.in.transferTo(System.out);
            case "depth" -> System.out.println(depth());
            case "resource" -> Launched.class.getResourceAsStream(args[1]).transferTo(System.out);
            case "assert" -> System.out.println(Asserting.isEnabled() + " " + String.class.desiredAssertionStatus());
            case "open" -> System.out.println(String.class.getDeclaredField("value").trySetAccessible());
            default -> System.out.println(Set.of("a", "b", "c", "d", "e", "f", "g") + " " + new Object().hashCode());
        }
    }

    static class PrivateMain {
        private static void main(String[] args) {}
    }

    static class Unconstructible {
        private Unconstructible() {}

        public void main(String[] args) {}
    }

    abstract static class Abstract {
        public void main(String[] args) {}
    }

    static class TwoMains {
        static void main() { System.out.println("static main"); }

        void main(String[] args) { System.out.println("main with arguments"); }
    }

    static class InheritedMain extends InstanceMain {
        void main() { System.out.println("the subclass's main"); }
    }
}
