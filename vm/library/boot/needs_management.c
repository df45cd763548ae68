#include "vm/library/boot/needs.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): descriptors are joined from parts
const struct needed_class needs_of_management[] = {
    {"java/lang/management/ThreadInfo",
     .members = MEMBERS("lock", "lockName", "stackTrace", "lockedMonitors",
                        "<init>(Ljava/lang/Thread;I" OBJECT "Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;)V"),
     .is_optional = true},
    {"sun/management/ManagementFactoryHelper",
     .members = MEMBERS("createGarbageCollector(" STRING STRING ")Ljava/lang/management/GarbageCollectorMXBean;"),
     .is_optional = true},
    {"sun/management/VMManagementImpl",
     .members = MEMBERS("currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport", "threadAllocatedMemorySupport",
                        "synchronizerUsageSupport", "objectMonitorUsageSupport"),
     .is_optional = true},
    {0},
};
// NOLINTEND(bugprone-suspicious-missing-comma)
