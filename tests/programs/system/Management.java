import java.lang.management.*;
import java.util.Arrays;

// Options: -Dcolour=blue
public class Management {
    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    public static void main(String[] args) {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        Show.value("pid", () -> runtime.getPid() == ProcessHandle.current().pid());
        Show.value("arguments", () -> runtime.getInputArguments().contains("-Dcolour=blue"));
        Show.value("clock", () -> Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 60_000);
        byte[] held = new byte[4_000_000];
        long before = collections();
        System.gc();
        Show.value("collected", () -> collections() > before);
        Show.value("heap", () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > held.length);
        Show.value("processors", () -> ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors()
                == Runtime.getRuntime().availableProcessors());
        long[] ids = ManagementFactory.getThreadMXBean().getAllThreadIds();
        Show.value("threads", () -> Arrays.stream(ids).anyMatch(id -> id == Thread.currentThread().getId()));
        Show.value("classes", () -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 300);
        Show.value("flag", () -> ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).getVMOption("Odd"));
        for (String flag : new String[] {"UseCompressedOops", "ObjectAlignmentInBytes", "MaxHeapSize"})
            Show.value(flag, () -> ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
                    .getVMOption(flag).getValue());
        Show.value("server", () -> ManagementFactory.getPlatformMBeanServer()
                .getAttribute(new javax.management.ObjectName("java.lang:type=ClassLoading"), "Verbose"));
    }
}
