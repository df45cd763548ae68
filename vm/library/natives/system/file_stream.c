/* FileDescriptor and the three classes that hold one in a field named `fd`. */
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "vm/execution/thread/clock.h"
#include "vm/library/natives/system/blocking.h"
#include "vm/library/natives/system/closing.h"
#include "vm/library/natives/system/support.h"

/* FileDescriptor.handle is free outside Windows. For a regular file, reads and writes need not ask whether they would
 * wait. A descriptor with any handle counts as valid. */
enum { NO_HANDLE = -1, REGULAR_FILE_HANDLE = -2 };

enum random_access_mode { MODE_READ = 1, MODE_READ_WRITE = 2, MODE_SYNC = 4, MODE_DATA_SYNC = 8 };

/* The first of the family's natives to run. Java programs expect an IOException from a write to a closed pipe, and as
 * many open files as the hard limit allows. */
NATIVE(descriptor_prepare)
{
    system_state(thread->vm)->started_wall_ns = clock_wall_ns();
    signal(SIGPIPE, SIG_IGN);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    return NO_VALUE;
}

NATIVE(descriptor_sync)
{
    if (blocking_sync(thread, arg_descriptor(args, 0), true) < 0)
        throw_new(thread, "java/io/SyncFailedException", "sync failed");
    return NO_VALUE;
}

NATIVE(descriptor_handle)
{
    return value_long(system_is_regular(arg_int(args, 0)) ? REGULAR_FILE_HANDLE : NO_HANDLE);
}

NATIVE(descriptor_appends)
{
    int flags = fcntl(arg_int(args, 0), F_GETFL);
    return value_int(flags >= 0 && (flags & O_APPEND) != 0);
}

NATIVE(descriptor_close)
{
    int descriptor = arg_descriptor(args, 0);
    NAMED_FIELD(int32_t, arg_object(args, 0), "fd") = -1;
    NAMED_FIELD(int64_t, arg_object(args, 0), "handle") = NO_HANDLE;
    system_checked(thread, closing_close(thread->vm, descriptor));
    return NO_VALUE;
}

NATIVE(cleanable_close)
{
    if (arg_int(args, 0) > STDERR_FILENO)
        system_checked(thread, close(arg_int(args, 0)));
    return NO_VALUE;
}

static int open_unless_folder(struct thread *thread, const char *path, int flags, struct stat *status)
{
    int descriptor = blocking_open(thread, AT_FDCWD, path, flags, 0666);
    if (descriptor < 0 || fstat(descriptor, status) < 0 || !S_ISDIR(status->st_mode))
        return descriptor;
    close(descriptor);
    errno = EISDIR;
    return -1;
}

static union value open_stream(struct thread *thread, struct arguments args, int flags)
{
    OWNED_TEXT path = string_to_utf8(thread, arg_object(args, 1));
    if (path == NULL) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    thread_charge(thread, WORK_PATH_CALL_NS);
    struct stat status = {0};
    int descriptor = open_unless_folder(thread, path, flags, &status);
    if (descriptor < 0) {
        throw_new(thread, "java/io/FileNotFoundException", "%s (%s)", path, strerror(errno));
        return NO_VALUE;
    }
    struct object *holder = named_get(arg_object(args, 0), "fd");
    NAMED_FIELD(int32_t, holder, "fd") = descriptor;
    NAMED_FIELD(uint8_t, holder, "append") = (flags & O_APPEND) != 0;
    if (S_ISREG(status.st_mode))
        NAMED_FIELD(int64_t, holder, "handle") = REGULAR_FILE_HANDLE;
    return NO_VALUE;
}

NATIVE(input_open)
{
    return open_stream(thread, args, O_RDONLY);
}

NATIVE(output_open)
{
    return open_stream(thread, args, O_WRONLY | O_CREAT | (arg_bool(args, 2) ? O_APPEND : O_TRUNC));
}

NATIVE(random_access_open)
{
    int32_t mode = arg_int(args, 2);
    if (mode & MODE_READ)
        return open_stream(thread, args, O_RDONLY);
    return open_stream(thread, args,
                       O_RDWR | O_CREAT | (mode & MODE_SYNC ? O_SYNC : 0) | (mode & MODE_DATA_SYNC ? O_DSYNC : 0));
}

/* The receiver's descriptor, or -1 with an exception pending. */
static int open_descriptor(struct thread *thread, struct arguments args)
{
    int descriptor = system_descriptor(named_get(arg_object(args, 0), "fd"));
    if (descriptor < 0)
        throw_new(thread, "java/io/IOException", "Stream Closed");
    return descriptor;
}

/* Returns false, with an exception pending, if the stream was closed before the use began. May collect. */
static bool await_ready(struct thread *thread, struct arguments args, struct descriptor_use *use, short events)
{
    if (use->descriptor < 0)
        return false;
    if (NAMED_FIELD(const int64_t, named_get(arg_object(args, 0), "fd"), "handle") != REGULAR_FILE_HANDLE &&
        blocking_would_wait(thread->vm, use->descriptor, events)) {
        closing_keep_open(thread->vm, use);
        thread_await_file(thread, use->descriptor, events);
    }
    return true;
}

/* Checks the arguments (byte[] array, int offset, int length). */
static bool check_range(struct thread *thread, struct arguments args)
{
    const struct object *array = arg_object(args, 1);
    int32_t offset = arg_int(args, 2), length = arg_int(args, 3);
    if (array == NULL)
        throw_new(thread, "java/lang/NullPointerException", NULL);
    else if (offset < 0 || length < 0 || array_length(array) - offset < length)
        throw_new(thread, "java/lang/IndexOutOfBoundsException", NULL);
    return !exception_pending(thread);
}

static char *range_start(struct arguments args)
{
    return ARRAY_ELEMENTS(char, arg_object(args, 1)) + arg_int(args, 2);
}

NATIVE(stream_read)
{
    DESCRIPTOR_USE use = {.descriptor = open_descriptor(thread, args)};
    if (!await_ready(thread, args, &use, POLLIN))
        return NO_VALUE;
    uint8_t byte = 0;
    return value_int(system_checked(thread, TEMP_FAILURE_RETRY(read(use.descriptor, &byte, 1))) == 1 ? byte : -1);
}

NATIVE(stream_read_bytes)
{
    if (!check_range(thread, args) || arg_int(args, 3) == 0)
        return value_int(0);
    DESCRIPTOR_USE use = {.descriptor = open_descriptor(thread, args)};
    if (!await_ready(thread, args, &use, POLLIN))
        return NO_VALUE;
    ssize_t count = TEMP_FAILURE_RETRY(read(use.descriptor, range_start(args), (size_t)arg_int(args, 3)));
    thread_charge(thread, work_of_transfer(count));
    return value_int(system_checked(thread, count) == 0 ? -1 : (int32_t)count);
}

NATIVE(stream_write)
{
    uint8_t byte = (uint8_t)arg_int(args, 1);
    DESCRIPTOR_USE use = {.descriptor = open_descriptor(thread, args)};
    while (await_ready(thread, args, &use, POLLOUT)) {
        ssize_t count = write(use.descriptor, &byte, 1);
        if (count < 0 && errno == EINTR)
            continue;
        system_checked(thread, count);
        break;
    }
    return NO_VALUE;
}

NATIVE(stream_write_bytes)
{
    if (!check_range(thread, args) || arg_int(args, 3) == 0)
        return NO_VALUE;
    size_t length = (size_t)arg_int(args, 3);
    thread_charge(thread, work_of_transfer((int64_t)length));
    DESCRIPTOR_USE use = {.descriptor = open_descriptor(thread, args)};
    for (size_t done = 0; done < length && await_ready(thread, args, &use, POLLOUT);) {
        size_t part = blocking_write_limit(use.descriptor, length - done);
        ssize_t count = write(use.descriptor, range_start(args) + done, part);
        if (count < 0 && errno == EINTR)
            continue;
        if (system_checked(thread, count) < 0)
            break;
        done += (size_t)count;
    }
    return NO_VALUE;
}

static int64_t seek(struct thread *thread, struct arguments args, int64_t offset, int whence)
{
    int descriptor = open_descriptor(thread, args);
    return descriptor < 0 ? -1 : system_checked(thread, lseek(descriptor, offset, whence));
}

NATIVE(stream_position)
{
    return value_long(seek(thread, args, 0, SEEK_CUR));
}

NATIVE(stream_seek)
{
    return value_long(seek(thread, args, arg_long(args, 1), SEEK_SET));
}

NATIVE(stream_skip)
{
    int64_t before = seek(thread, args, 0, SEEK_CUR);
    return before < 0 ? NO_VALUE : value_long(seek(thread, args, arg_long(args, 1), SEEK_CUR) - before);
}

NATIVE(stream_length)
{
    int descriptor = open_descriptor(thread, args);
    struct stat status;
    if (descriptor < 0 || system_checked(thread, fstat(descriptor, &status)) < 0)
        return NO_VALUE;
    return value_long(status.st_size);
}

NATIVE(stream_is_regular)
{
    return value_int(system_is_regular(arg_descriptor(args, 1)));
}

NATIVE(stream_available)
{
    int descriptor = open_descriptor(thread, args);
    return descriptor < 0 ? NO_VALUE : value_int(system_available(thread, descriptor));
}

NATIVE(stream_set_length)
{
    int64_t length = arg_long(args, 1), position = seek(thread, args, 0, SEEK_CUR);
    if (position >= 0 && system_checked(thread, ftruncate(open_descriptor(thread, args), length)) == 0 &&
        position > length)
        seek(thread, args, 0, SEEK_END);
    return NO_VALUE;
}
