#include "analysis/classpath/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/support/error.h"

/* Returns the cause of a failure, or NULL. */
static const char *map_descriptor(struct bytes *mapping, int descriptor)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "not a regular file";
    if (status.st_size == 0)
        return "it is empty";
    const uint8_t *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED)
        return strerror(errno);
    *mapping = (struct bytes){data, (size_t)status.st_size};
    return NULL;
}

bool mapping_open(struct bytes *mapping, const char *path, struct escapade_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not block the opening */
    const char *cause = map_descriptor(mapping, descriptor);
    if (descriptor >= 0)
        close(descriptor);
    return cause == NULL || error_set(error, ESCAPADE_ERROR_IO, "cannot read %s: %s", path, cause);
}

void mapping_release(struct bytes mapping)
{
    madvise((void *)mapping.data, mapping.length, MADV_DONTNEED);
}

void mapping_close(struct bytes mapping)
{
    if (mapping.data != NULL)
        munmap((void *)mapping.data, mapping.length);
}
