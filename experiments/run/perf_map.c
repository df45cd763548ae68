#include "experiments/run/perf_map.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/text.h"

/* perf fixes the name, and others can write to that folder. So the file is made anew, never through a link. */
FILE *perf_map_open(void)
{
    const char *path = text_format("/tmp/perf-%d.map", (int)getpid());
    unlink(path);
    FILE *map = fopen(path, "wxe");
    if (map == NULL)
        message_fail("cannot write %s: %s", path, strerror(errno));
    setlinebuf(map);
    return map;
}

void perf_map_add(FILE *map, const void *start, size_t size_bytes, const char *name)
{
    fprintf(map, "%" PRIxPTR " %zx %.*s\n", (uintptr_t)start, size_bytes, (int)strcspn(name, "\r\n"), name);
}
