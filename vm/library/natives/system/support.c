#include "vm/library/natives/system/support.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

struct system_natives *system_state(struct vm *vm)
{
    if (vm->system_natives == NULL)
        vm->system_natives = memory_zeroed(1, sizeof *vm->system_natives);
    return vm->system_natives;
}

int system_descriptor(const struct object *file_descriptor)
{
    return file_descriptor == NULL ? -1 : NAMED_FIELD(const int32_t, file_descriptor, "fd");
}

struct object *system_new_bytes(struct thread *thread, const void *bytes, size_t length)
{
    struct object *array = array_new_primitive(thread, TYPE_BYTE, (int32_t)length);
    if (array != NULL)
        memcpy(ARRAY_ELEMENTS(char, array), bytes, length);
    return array;
}

struct object *system_new_text_bytes(struct thread *thread, const char *text)
{
    return system_new_bytes(thread, text, strlen(text));
}

void system_throw_io(struct thread *thread)
{
    throw_new(thread, "java/io/IOException", "%s", strerror(errno));
}

int64_t system_checked(struct thread *thread, int64_t result)
{
    if (result < 0)
        system_throw_io(thread);
    return result;
}

bool system_is_regular(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

int32_t system_available(struct thread *thread, int descriptor)
{
    struct stat status;
    if (system_checked(thread, fstat(descriptor, &status)) < 0)
        return 0;
    int queued;
    if (!S_ISREG(status.st_mode) && ioctl(descriptor, FIONREAD, &queued) == 0)
        return queued;
    int64_t left = status.st_size - system_checked(thread, lseek(descriptor, 0, SEEK_CUR));
    return left < 0 ? 0 : left > INT32_MAX ? INT32_MAX : (int32_t)left;
}
