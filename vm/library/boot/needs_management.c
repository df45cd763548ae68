#include "vm/library/boot/needs.h"

#define USAGE "Ljava/lang/management/MemoryUsage;"
#define BUILDER "Lcom/sun/management/internal/GcInfoBuilder;"
#define CREATE_COLLECTOR "createGarbageCollector(" STRING STRING ")Ljava/lang/management/GarbageCollectorMXBean;"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): descriptors are joined from parts
const struct needed_class needs_of_management[] = {
    {"java/lang/management/ThreadInfo",
     .members = MEMBERS("lock", "lockName", "stackTrace", "lockedMonitors", "lockedSynchronizers", "threadId",
                        "<init>(Ljava/lang/Thread;I" OBJECT "Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;)V"),
     .is_optional = true},
    {"sun/management/ManagementFactoryHelper",
     .members = MEMBERS(CREATE_COLLECTOR, "createMemoryManager(" STRING ")Ljava/lang/management/MemoryManagerMXBean;",
                        "createMemoryPool(" STRING "ZJJ)Ljava/lang/management/MemoryPoolMXBean;"),
     .is_optional = true},
    {"sun/management/MemoryPoolImpl", .members = MEMBERS("usageSensor", "gcSensor"), .is_optional = true},
    {"sun/management/Sensor", .members = MEMBERS("trigger(I" USAGE ")V", "clear()V"), .is_optional = true},
    {"com/sun/management/GcInfo", .members = MEMBERS("<init>(" BUILDER "JJJ[" USAGE "[" USAGE "[" OBJECT ")V"),
     .is_optional = true},
    {"com/sun/management/internal/GarbageCollectorExtImpl",
     .members = MEMBERS(CREATE_COLLECTOR, "getGcInfoBuilder()" BUILDER,
                        "createGCNotification(J" STRING STRING STRING "Lcom/sun/management/GcInfo;)V"),
     .is_optional = true},
    {"com/sun/management/internal/Flag",
     .members = MEMBERS("<init>(" STRING OBJECT "ZZLcom/sun/management/VMOption$Origin;)V"), .is_optional = true},
    {"sun/management/VMManagementImpl",
     .members = MEMBERS("currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport", "threadAllocatedMemorySupport",
                        "synchronizerUsageSupport", "objectMonitorUsageSupport"),
     .is_optional = true},
    {"jdk/internal/vm/ThreadSnapshot", SINCE(25),
     .members = MEMBERS("name", "threadStatus", "carrierThread", "stackTrace", "locks", "blockerTypeOrdinal",
                        "blockerObject")},
    {"jdk/internal/vm/ThreadSnapshot$ThreadLock", SINCE(25), .members = MEMBERS("depth", "obj")},
    {"java/lang/VirtualThread", SINCE(25), .members = MEMBERS("TIMED_PARKED", "TERMINATED")},
    {"java/lang/StackTraceElement", SINCE(25),
     .members = MEMBERS("of([Ljava/lang/StackTraceElement;)[Ljava/lang/StackTraceElement;")},
    {0},
};
// NOLINTEND(bugprone-suspicious-missing-comma)
