import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** Pools, collectors and notifications, in terms that hold for any collector. */
public class MemoryBeans {
    static final int MIB = 1 << 20;
    static byte[] kept;

    static List<MemoryPoolMXBean> heapPools() {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getType() == MemoryType.HEAP).toList();
    }

    static long usedInHeap(Map<String, MemoryUsage> usages) {
        long used = 0;
        for (MemoryPoolMXBean pool : heapPools()) used += usages.get(pool.getName()).getUsed();
        return used;
    }

    static void collectorsNotify() throws Exception {
        BlockingQueue<GarbageCollectionNotificationInfo> heard = new LinkedBlockingQueue<>();
        boolean[] onDaemon = {false};
        NotificationListener listener = (notification, handback) -> {
            var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
            onDaemon[0] = Thread.currentThread().isDaemon();
            if (info.getGcCause().equals("System.gc()")) heard.add(info);
        };
        var collectors = ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class);
        for (var collector : collectors) ((NotificationEmitter) collector).addNotificationListener(listener, null, null);
        kept = new byte[4 * MIB];
        kept = null;
        System.gc();
        GarbageCollectionNotificationInfo info = heard.take();
        GcInfo details = info.getGcInfo();
        System.out.println(info.getGcAction() + ", on a daemon: " + onDaemon[0]);
        System.out.println("freed: " + (usedInHeap(details.getMemoryUsageBeforeGc()) - usedInHeap(details.getMemoryUsageAfterGc()) > 3 * MIB));
        System.out.println("timed: " + (details.getDuration() >= 0 && details.getEndTime() <= ManagementFactory.getRuntimeMXBean().getUptime()));
        for (var collector : collectors) {
            ((NotificationEmitter) collector).removeNotificationListener(listener);
            if (collector.getName().equals(info.getGcName()))
                System.out.println("counted: " + (details.getId() >= 1 && details.getId() <= collector.getLastGcInfo().getId()
                        && collector.getLastGcInfo().getId() <= collector.getCollectionCount()));
        }
    }

    static void thresholdsNotify() throws Exception {
        MemoryPoolMXBean last = heapPools().stream().filter(MemoryPoolMXBean::isUsageThresholdSupported).findFirst().get();
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener((notification, handback) -> {
            MemoryNotificationInfo info = MemoryNotificationInfo.from((CompositeData) notification.getUserData());
            heard.add(notification.getType() + " " + info.getPoolName().equals(last.getName()) + " " + (info.getUsage().getUsed() >= 8 * MIB));
        }, null, null);
        last.setUsageThreshold(8 * MIB);
        last.setCollectionUsageThreshold(8 * MIB);
        System.out.println("exceeded at first: " + last.isUsageThresholdExceeded());
        kept = new byte[8 * MIB];
        System.gc();
        Set<String> kinds = new TreeSet<>();
        while (kinds.size() < 2) kinds.add(heard.take());
        kinds.forEach(System.out::println);
        kept = null;
        System.gc();
        System.out.println("after the collection: " + (last.getCollectionUsage().getUsed() < 8 * MIB));
        System.out.println("peak: " + (last.getPeakUsage().getUsed() > 8 * MIB));
        last.resetPeakUsage();
        System.out.println("peak after a reset: " + (last.getPeakUsage().getUsed() < 8 * MIB));
    }

    public static void main(String[] args) throws Exception {
        boolean agree = true;
        for (MemoryManagerMXBean manager : ManagementFactory.getMemoryManagerMXBeans())
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
                agree &= List.of(manager.getMemoryPoolNames()).contains(pool.getName())
                        == List.of(pool.getMemoryManagerNames()).contains(manager.getName());
        System.out.println("pools and managers agree: " + agree);
        collectorsNotify();
        thresholdsNotify();
    }
}
