import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** Prints what a harness learns of the machine: Beans bytes|arguments|environment|fork|collectors. */
public class Beans {
    static int[] kept;

    static int allocate(int count) {
        int[] local = new int[12];
        kept = new int[4];
        return local.length + count;
    }

    static long bytesOf(int calls) {
        var bean = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = bean.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) allocate(i);
        return bean.getCurrentThreadAllocatedBytes() - before;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "bytes" -> {
                bytesOf(1);
                System.out.println(bytesOf(100_000));
            }
            case "arguments" -> System.out.println(String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()));
            case "environment" -> System.out.println(System.getProperty("java.vm.vendor") + " " + System.getenv("a.b"));
            case "fork" -> new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                    System.getProperty("java.class.path"), "Beans", "environment").inheritIO().start().waitFor();
            default -> ManagementFactory.getGarbageCollectorMXBeans()
                    .forEach(bean -> System.out.println(bean.getName() + ": " + String.join(", ", bean.getMemoryPoolNames())));
        }
    }
}
