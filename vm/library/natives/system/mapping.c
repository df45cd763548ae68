/* Mapped files, the JDK's image among them. The library aligns addresses to pages. */
#include <sys/mman.h>
#include <unistd.h>

#include "analysis/classpath/jimage.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/library/natives/system/fault.h"
#include "vm/library/natives/system/support.h"

enum map_mode { MAP_MODE_READ_ONLY, MAP_MODE_READ_WRITE, MAP_MODE_PRIVATE };

NATIVE(mapping_granularity)
{
    return value_long(sysconf(_SC_PAGESIZE));
}

static union value map(struct thread *thread, struct arguments args, int descriptor)
{
    enum map_mode mode = (enum map_mode)arg_int(args, 1);
    int protection = mode == MAP_MODE_READ_ONLY ? PROT_READ : PROT_READ | PROT_WRITE;
    int shared = arg_bool(args, 4) ? MAP_SHARED_VALIDATE | MAP_SYNC : MAP_SHARED;
    fault_prepare(thread->vm);
    const void *address = mmap(NULL, (size_t)arg_long(args, 3), protection,
                               mode == MAP_MODE_PRIVATE ? MAP_PRIVATE : shared, descriptor, arg_long(args, 2));
    if (address == MAP_FAILED && errno == ENOMEM)
        throw_out_of_memory(thread, "Map failed");
    else if (address == MAP_FAILED)
        system_throw_io(thread);
    return value_address(address);
}

NATIVE(mapping_create)
{
    return map(thread, args, arg_descriptor(args, 0));
}

NATIVE(mapping_create_for_channel)
{
    return map(thread, args, system_descriptor(named_get(arg_object(args, 0), "fd")));
}

NATIVE(mapping_remove)
{
    return value_int((int32_t)system_checked(thread, munmap(arg_address(args, 0), (size_t)arg_long(args, 1))));
}

NATIVE(mapping_is_loaded)
{
    size_t page_count = (size_t)arg_long(args, 2);
    OWNED_TEXT resident = memory_zeroed(page_count + 1, 1);
    if (system_checked(thread, mincore(arg_address(args, 0), (size_t)arg_long(args, 1), (unsigned char *)resident)) < 0)
        return NO_VALUE;
    for (size_t page = 0; page < page_count; page++)
        if ((resident[page] & 1) == 0)
            return value_int(false);
    return value_int(true);
}

NATIVE(mapping_load)
{
    system_checked(thread, madvise(arg_address(args, 0), (size_t)arg_long(args, 1), MADV_WILLNEED));
    return NO_VALUE;
}

NATIVE(mapping_unload)
{
    system_checked(thread, madvise(arg_address(args, 0), (size_t)arg_long(args, 1), MADV_DONTNEED));
    return NO_VALUE;
}

NATIVE(mapping_force)
{
    thread_charge(thread, WORK_SYNC_NS);
    uint64_t start_ns = vm_now_ns();
    system_checked(thread, msync(arg_address(args, 1), (size_t)arg_long(args, 2), MS_SYNC));
    threads_note_hold(thread->vm, start_ns);
    return NO_VALUE;
}

static bool is_own_image(const struct vm *vm, const char *path)
{
    OWNED_TEXT own = memory_format("%s/lib/modules", vm->options.jdk_home);
    OWNED_TEXT real_own = realpath(own, NULL);
    OWNED_TEXT real_path = realpath(path, NULL);
    return real_own != NULL && real_path != NULL && strcmp(real_own, real_path) == 0;
}

/* Shares the machine's mapping. For another image, null makes the library map the file itself. */
NATIVE(mapping_of_image)
{
    OWNED_TEXT path = string_to_utf8(thread, arg_object(args, 0));
    if (!is_own_image(thread->vm, path))
        return value_object(NULL);
    struct class *class = class_load_boot(thread, "java/nio/DirectByteBuffer");
    if (class == NULL)
        return NO_VALUE;
    struct bytes image = jimage_bytes(thread->vm->image);
    const char *descriptor = class_find_method(class, "<init>", "(JI)V") != NULL ? "(JI)V" : "(JJ)V";
    return value_object(call_constructor(thread, class, descriptor,
                                         ARGUMENTS(value_address(image.data), value_long((int64_t)image.length))));
}
