#include "experiments/command/scratch.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/text.h"

struct scratch {
    const char *volatile path;
    struct scratch *next;
};

/* A signal handler walks the list, so an entry is complete before it is linked. */
static struct scratch *volatile remembered;

/* nftw allocates, which a signal handler may not do. */
static void remove_tree(const char *path)
{
    if (unlink(path) == 0 || rmdir(path) == 0 || errno == ENOENT)
        return;
    pid_t child;
    char *const command[] = {"rm", "-rf", "--", (char *)path, NULL};
    if (posix_spawn(&child, "/bin/rm", NULL, NULL, command, environ) == 0)
        waitpid(child, NULL, 0);
}

const char *scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    if (parent == NULL || parent[0] != '/')
        parent = "/tmp";
    /* The name ends up on class paths. Digits all take the same way through the class library, so counts repeat. */
    const char *path;
    int result;
    do {
        uint64_t random = 0;
        if (getentropy(&random, sizeof random) != 0)
            message_fail("cannot name a temporary folder: %s", strerror(errno));
        path = text_format("%s/escapade-%012" PRIu64, parent, random % 1000000000000);
        result = mkdir(path, 0700);
    } while (result != 0 && errno == EEXIST);
    if (result != 0)
        message_fail("cannot make a temporary folder in %s: %s", parent, strerror(errno));
    scratch_remember(path);
    return path;
}

void scratch_remember(const char *path)
{
    if (remembered == NULL)
        atexit(scratch_remove_all);
    struct scratch *entry = POOL_NEW(text_pool(), struct scratch, 1);
    *entry = (struct scratch){path, remembered};
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    remembered = entry;
}

void scratch_forget(const char *path)
{
    for (struct scratch *entry = remembered; entry != NULL; entry = entry->next)
        if (entry->path == path) {
            entry->path = NULL;
            return;
        }
}

void scratch_remove(const char *path)
{
    remove_tree(path);
    scratch_forget(path);
}

void scratch_remove_all(void)
{
    for (struct scratch *entry = remembered; entry != NULL; entry = entry->next) {
        if (entry->path != NULL)
            remove_tree(entry->path);
        entry->path = NULL;
    }
}
