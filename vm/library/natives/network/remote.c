/* RMI, which is otherwise all Java. */
#include "vm/execution/thread/clock.h"
#include "vm/library/natives/system/support.h"

/* RMI asks for a collection when an object may have gone unexamined for too long, by default an hour. The age of the
 * run is a bound on that, so it gets one in each such period. */
NATIVE(remote_longest_unexamined_ms)
{
    return value_long((clock_wall_ns() - system_state(thread->vm)->started_wall_ns) / NS_PER_MS);
}
