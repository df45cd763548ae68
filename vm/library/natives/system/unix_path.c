/* java.nio.file: opening, linking, listing and removing. Paths arrive as addresses of C strings. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "vm/library/natives/system/blocking.h"
#include "vm/library/natives/system/unix_exception.h"

enum capability {
    SUPPORTS_OPENAT = 1 << 1,
    SUPPORTS_FUTIMES = 1 << 2,
    SUPPORTS_FUTIMENS = 1 << 3,
    SUPPORTS_LUTIMES = 1 << 4,
    SUPPORTS_BIRTHTIME = 1 << 16,
};

NATIVE(unix_capabilities)
{
    return value_int(SUPPORTS_OPENAT | SUPPORTS_FUTIMES | SUPPORTS_FUTIMENS | SUPPORTS_LUTIMES |
                     thread->vm->dialect.extended_attributes | SUPPORTS_BIRTHTIME);
}

static union value checked_text(struct thread *thread, const char *text)
{
    return text == NULL ? unix_checked(thread, -1) : value_object(system_new_text_bytes(thread, text));
}

static union value checked_address(struct thread *thread, const void *address)
{
    return address == NULL ? unix_checked(thread, -1) : value_address(address);
}

NATIVE(unix_strerror)
{
    return checked_text(thread, strerror(arg_int(args, 0)));
}

NATIVE(unix_getcwd)
{
    char path[PATH_MAX];
    return checked_text(thread, getcwd(path, sizeof path));
}

NATIVE(unix_realpath)
{
    char path[PATH_MAX];
    return checked_text(thread, realpath(arg_address(args, 0), path));
}

NATIVE(unix_readlink)
{
    char target[PATH_MAX];
    ssize_t length = readlink(arg_address(args, 0), target, sizeof target);
    return length < 0 ? unix_checked(thread, length) : value_object(system_new_bytes(thread, target, (size_t)length));
}

NATIVE(unix_exists)
{
    return value_int(access(arg_address(args, 0), F_OK) == 0);
}

NATIVE(unix_access)
{
    return unix_checked(thread, access(arg_address(args, 0), arg_int(args, 1)));
}

NATIVE(unix_access_or_error)
{
    return value_int(access(arg_address(args, 0), arg_int(args, 1)) == 0 ? 0 : errno);
}

NATIVE(unix_dup)
{
    return unix_checked(thread, dup(arg_int(args, 0)));
}

NATIVE(unix_open)
{
    return unix_checked(
        thread, blocking_open(thread, AT_FDCWD, arg_address(args, 0), arg_int(args, 1), (mode_t)arg_int(args, 2)));
}

NATIVE(unix_openat)
{
    return unix_checked(thread, blocking_open(thread, arg_int(args, 0), arg_address(args, 1), arg_int(args, 2),
                                              (mode_t)arg_int(args, 3)));
}

NATIVE(unix_close)
{
    return unix_checked(thread, close(arg_int(args, 0)));
}

NATIVE(unix_read)
{
    return unix_checked(thread,
                        TEMP_FAILURE_RETRY(read(arg_int(args, 0), arg_address(args, 1), (size_t)arg_int(args, 2))));
}

NATIVE(unix_write)
{
    return unix_checked(thread,
                        TEMP_FAILURE_RETRY(write(arg_int(args, 0), arg_address(args, 1), (size_t)arg_int(args, 2))));
}

NATIVE(unix_link)
{
    return unix_checked(thread, link(arg_address(args, 0), arg_address(args, 1)));
}

NATIVE(unix_symlink)
{
    return unix_checked(thread, symlink(arg_address(args, 0), arg_address(args, 1)));
}

NATIVE(unix_unlink)
{
    return unix_checked(thread, unlink(arg_address(args, 0)));
}

NATIVE(unix_unlinkat)
{
    return unix_checked(thread, unlinkat(arg_int(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(unix_mknod)
{
    return unix_checked(thread, mknod(arg_address(args, 0), (mode_t)arg_int(args, 1), (dev_t)arg_long(args, 2)));
}

NATIVE(unix_rename)
{
    return unix_checked(thread, rename(arg_address(args, 0), arg_address(args, 1)));
}

NATIVE(unix_renameat)
{
    return unix_checked(thread,
                        renameat(arg_int(args, 0), arg_address(args, 1), arg_int(args, 2), arg_address(args, 3)));
}

NATIVE(unix_mkdir)
{
    return unix_checked(thread, mkdir(arg_address(args, 0), (mode_t)arg_int(args, 1)));
}

NATIVE(unix_rmdir)
{
    return unix_checked(thread, rmdir(arg_address(args, 0)));
}

NATIVE(unix_opendir)
{
    return checked_address(thread, opendir(arg_address(args, 0)));
}

NATIVE(unix_fdopendir)
{
    return checked_address(thread, fdopendir(arg_int(args, 0)));
}

NATIVE(unix_closedir)
{
    return unix_checked(thread, closedir(arg_address(args, 0)));
}

NATIVE(unix_readdir)
{
    errno = 0;
    const struct dirent *entry = readdir(arg_address(args, 0));
    if (entry == NULL && errno == 0)
        return value_object(NULL);
    return checked_text(thread, entry == NULL ? NULL : entry->d_name);
}
