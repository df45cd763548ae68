import java.lang.management.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;

/** A thread dump lists the monitors and synchronizers that a thread holds, also those that never leave it. */
public class HeldLocks {
    static final CountDownLatch READY = new CountDownLatch(1);
    static final Lock WRITING = new ReentrantReadWriteLock().writeLock();

    static synchronized void outer(StringBuilder shared) throws InterruptedException {
        synchronized (new int[1]) {
            synchronized (shared) {
                Lock local = new ReentrantLock(), released = new ReentrantLock(true);
                local.lock();
                released.lock();
                released.unlock();
                WRITING.lock();
                new HeldLocks().inner();
                local.unlock();
            }
        }
    }

    synchronized void inner() throws InterruptedException {
        Object awaited = new long[1];
        synchronized (awaited) {
            READY.countDown();
            while (true) awaited.wait();
        }
    }

    static void print(ThreadInfo info) {
        System.out.println(info.getThreadName() + " awaits " + (info.getLockInfo() == null ? null : info.getLockInfo().getClassName()));
        java.util.Arrays.stream(info.getLockedMonitors())
            .map(monitor -> "  " + monitor.getLockedStackDepth() + " " + monitor.getLockedStackFrame().getMethodName() + " holds " + monitor.getClassName())
            .sorted()
            .forEach(System.out::println);
        java.util.Arrays.stream(info.getLockedSynchronizers()).map(lock -> "  owns " + lock.getClassName()).sorted()
            .forEach(System.out::println);
    }

    public static void main(String[] args) throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        StringBuilder shared = new StringBuilder();
        Thread holder = new Thread(() -> Show.step("holder", () -> outer(shared)), "holder");
        holder.setDaemon(true);
        holder.start();
        READY.await();
        while (holder.getState() != Thread.State.WAITING) Thread.yield();
        long[] ids = {holder.getId()};
        print(bean.getThreadInfo(ids, true, true)[0]);
        print(bean.getThreadInfo(ids, true, false, 2)[0]);
        print(bean.getThreadInfo(ids, false, false)[0]);
        synchronized (args) {
            for (ThreadInfo info : bean.dumpAllThreads(true, true))
                if (info.getThreadName().equals("main")) print(info);
        }
        int hash = System.identityHashCode(shared);
        System.out.println("hash: " + java.util.Arrays.stream(bean.getThreadInfo(ids, true, false)[0].getLockedMonitors())
            .anyMatch(monitor -> monitor.getIdentityHashCode() == hash));
    }
}
