import com.sun.management.ThreadMXBean;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadBeans {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    static int[] kept;

    static long bytesOf(int arrays) {
        long before = BEAN.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < arrays; i++) kept = new int[12];
        return BEAN.getCurrentThreadAllocatedBytes() - before;
    }

    static Thread started(String name, Show.Step body) {
        Thread thread = new Thread(() -> Show.step(name, body), name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        bytesOf(1);
        System.out.println("allocated: " + bytesOf(100));
        long before = BEAN.getCurrentThreadAllocatedBytes();
        started("other", () -> kept = new int[1_000_000]).join();
        System.out.println("not charged: " + (BEAN.getCurrentThreadAllocatedBytes() - before < 2_000_000));
        System.out.println("time: " + (BEAN.getCurrentThreadCpuTime() > 0) + " " + BEAN.getThreadCpuTime(9999));

        int daemons = BEAN.getDaemonThreadCount();
        Object monitor = new StringBuffer();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch both = new CountDownLatch(2);
        System.out.println("before: " + BEAN.findDeadlockedThreads());
        Thread first = started("first", () -> { synchronized (monitor) { both.countDown(); both.await(); lock.lock(); } });
        Thread second = started("second", () -> { lock.lock(); both.countDown(); both.await(); synchronized (monitor) {} });
        while (!lock.hasQueuedThread(first) || first.getState() != Thread.State.WAITING || second.getState() != Thread.State.BLOCKED)
            Thread.sleep(1);
        long[] ids = BEAN.findDeadlockedThreads();
        Arrays.sort(ids);
        for (ThreadInfo info : BEAN.getThreadInfo(ids, 2))
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " for " + info.getLockInfo().getClassName()
                    + " of " + info.getLockOwnerName() + ", frames: " + info.getStackTrace().length);
        System.out.println("counted: " + (BEAN.getThreadInfo(first.getId()).getWaitedCount() > 0) + " "
                + (BEAN.getThreadInfo(second.getId()).getBlockedCount() > 0));
        System.out.println("on monitors alone: " + BEAN.findMonitorDeadlockedThreads());
        System.out.println("daemons: " + (BEAN.getDaemonThreadCount() - daemons));
        System.out.println("dump: " + Arrays.stream(BEAN.dumpAllThreads(false, false)).anyMatch(info -> info.getThreadName().equals("main")));
    }
}
