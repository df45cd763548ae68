/* java.nio.file: the attributes of files, their owners, and the file systems that hold them. */
#include <fcntl.h>
#include <grp.h>
#include <mntent.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "vm/library/natives/system/unix_exception.h"

static void fill_attributes(struct object *attributes, const struct statx *status)
{
    NAMED_FIELD(uint32_t, attributes, "st_mode") = status->stx_mode;
    NAMED_FIELD(uint64_t, attributes, "st_ino") = status->stx_ino;
    NAMED_FIELD(uint64_t, attributes, "st_dev") = makedev(status->stx_dev_major, status->stx_dev_minor);
    NAMED_FIELD(uint64_t, attributes, "st_rdev") = makedev(status->stx_rdev_major, status->stx_rdev_minor);
    NAMED_FIELD(uint32_t, attributes, "st_nlink") = status->stx_nlink;
    NAMED_FIELD(uint32_t, attributes, "st_uid") = status->stx_uid;
    NAMED_FIELD(uint32_t, attributes, "st_gid") = status->stx_gid;
    NAMED_FIELD(uint64_t, attributes, "st_size") = status->stx_size;
    NAMED_FIELD(int64_t, attributes, "st_atime_sec") = status->stx_atime.tv_sec;
    NAMED_FIELD(int64_t, attributes, "st_atime_nsec") = status->stx_atime.tv_nsec;
    NAMED_FIELD(int64_t, attributes, "st_mtime_sec") = status->stx_mtime.tv_sec;
    NAMED_FIELD(int64_t, attributes, "st_mtime_nsec") = status->stx_mtime.tv_nsec;
    NAMED_FIELD(int64_t, attributes, "st_ctime_sec") = status->stx_ctime.tv_sec;
    NAMED_FIELD(int64_t, attributes, "st_ctime_nsec") = status->stx_ctime.tv_nsec;
    /* Not every file system records a birth, and early updates of JDK 17 take only its second. */
    struct statx_timestamp birth = status->stx_mask & STATX_BTIME ? status->stx_btime : status->stx_mtime;
    NAMED_FIELD(int64_t, attributes, "st_birthtime_sec") = birth.tv_sec;
    uint32_t fraction = class_optional_offset(object_class(attributes), "st_birthtime_nsec");
    if (fraction != 0)
        OBJECT_FIELD(int64_t, attributes, fraction) = birth.tv_nsec;
    uint32_t is_known = class_optional_offset(object_class(attributes), "birthtime_available");
    if (is_known != 0)
        OBJECT_FIELD(bool, attributes, is_known) = true;
}

/* Returns -1 with errno set on failure. */
static int fetch_attributes(int directory, const char *path, int flags, struct object *attributes)
{
    struct statx status;
    int result = statx(directory, path, flags, STATX_BASIC_STATS | STATX_BTIME, &status);
    if (result == 0)
        fill_attributes(attributes, &status);
    return result;
}

static union value read_attributes(struct thread *thread, int directory, const char *path, int flags,
                                   struct object *attributes)
{
    return unix_checked(thread, fetch_attributes(directory, path, flags, attributes));
}

NATIVE(unix_stat_or_error)
{
    return value_int(fetch_attributes(AT_FDCWD, arg_address(args, 0), 0, arg_object(args, 1)) == 0 ? 0 : errno);
}

NATIVE(unix_stat)
{
    return read_attributes(thread, AT_FDCWD, arg_address(args, 0), 0, arg_object(args, 1));
}

NATIVE(unix_lstat)
{
    return read_attributes(thread, AT_FDCWD, arg_address(args, 0), AT_SYMLINK_NOFOLLOW, arg_object(args, 1));
}

NATIVE(unix_fstat)
{
    return read_attributes(thread, arg_int(args, 0), "", AT_EMPTY_PATH, arg_object(args, 1));
}

NATIVE(unix_fstatat)
{
    return read_attributes(thread, arg_int(args, 0), arg_address(args, 1), arg_int(args, 2), arg_object(args, 3));
}

NATIVE(unix_mode_or_zero)
{
    struct stat status;
    return value_int(stat(arg_address(args, 0), &status) == 0 ? (int32_t)status.st_mode : 0);
}

NATIVE(unix_chown)
{
    return unix_checked(thread, chown(arg_address(args, 0), (uid_t)arg_int(args, 1), (gid_t)arg_int(args, 2)));
}

NATIVE(unix_lchown)
{
    return unix_checked(thread, lchown(arg_address(args, 0), (uid_t)arg_int(args, 1), (gid_t)arg_int(args, 2)));
}

NATIVE(unix_fchown)
{
    return unix_checked(thread, fchown(arg_int(args, 0), (uid_t)arg_int(args, 1), (gid_t)arg_int(args, 2)));
}

NATIVE(unix_chmod)
{
    return unix_checked(thread, chmod(arg_address(args, 0), (mode_t)arg_int(args, 1)));
}

NATIVE(unix_fchmod)
{
    return unix_checked(thread, fchmod(arg_int(args, 0), (mode_t)arg_int(args, 1)));
}

NATIVE(unix_fchmodat)
{
    return unix_checked(thread,
                        fchmodat(arg_int(args, 0), arg_address(args, 1), (mode_t)arg_int(args, 2), arg_int(args, 3)));
}

NATIVE(unix_fgetxattr)
{
    return unix_checked(
        thread, fgetxattr(arg_int(args, 0), arg_address(args, 1), arg_address(args, 2), (size_t)arg_int(args, 3)));
}

NATIVE(unix_fsetxattr)
{
    return unix_checked(
        thread, fsetxattr(arg_int(args, 0), arg_address(args, 1), arg_address(args, 2), (size_t)arg_int(args, 3), 0));
}

NATIVE(unix_fremovexattr)
{
    return unix_checked(thread, fremovexattr(arg_int(args, 0), arg_address(args, 1)));
}

NATIVE(unix_flistxattr)
{
    return unix_checked(thread, flistxattr(arg_int(args, 0), arg_address(args, 1), (size_t)arg_int(args, 2)));
}

enum time_unit { NANOSECONDS = 1, MICROSECONDS = 1000 };

struct file_times {
    struct timespec accessed_and_modified[2];
};

static struct file_times times_of(struct arguments args, unsigned first, enum time_unit unit)
{
    int64_t per_second = 1000000000 / unit, accessed = arg_long(args, first), modified = arg_long(args, first + 1);
    return (struct file_times){
        {{accessed / per_second, accessed % per_second * unit}, {modified / per_second, modified % per_second * unit}}};
}

static union value set_path_times(struct thread *thread, struct arguments args, int flags)
{
    struct file_times times = times_of(args, 1, MICROSECONDS);
    return unix_checked(thread, utimensat(AT_FDCWD, arg_address(args, 0), times.accessed_and_modified, flags));
}

static union value set_descriptor_times(struct thread *thread, struct arguments args, enum time_unit unit)
{
    struct file_times times = times_of(args, 1, unit);
    return unix_checked(thread, futimens(arg_int(args, 0), times.accessed_and_modified));
}

NATIVE(unix_utimes)
{
    return set_path_times(thread, args, 0);
}

NATIVE(unix_lutimes)
{
    return set_path_times(thread, args, AT_SYMLINK_NOFOLLOW);
}

NATIVE(unix_utimensat)
{
    struct file_times times = times_of(args, 2, NANOSECONDS);
    return unix_checked(
        thread, utimensat(arg_int(args, 0), arg_address(args, 1), times.accessed_and_modified, arg_int(args, 4)));
}

NATIVE(unix_futimes)
{
    return set_descriptor_times(thread, args, MICROSECONDS);
}

NATIVE(unix_futimens)
{
    return set_descriptor_times(thread, args, NANOSECONDS);
}

static union value name_or_missing(struct thread *thread, const char *name)
{
    if (name != NULL)
        return value_object(system_new_text_bytes(thread, name));
    unix_throw(thread, ENOENT);
    return NO_VALUE;
}

NATIVE(unix_user_name)
{
    const struct passwd *user = getpwuid((uid_t)arg_int(args, 0));
    return name_or_missing(thread, user == NULL ? NULL : user->pw_name);
}

NATIVE(unix_group_name)
{
    const struct group *group = getgrgid((gid_t)arg_int(args, 0));
    return name_or_missing(thread, group == NULL ? NULL : group->gr_name);
}

NATIVE(unix_user_id)
{
    const struct passwd *user = getpwnam(arg_address(args, 0));
    return value_int(user == NULL ? -1 : (int32_t)user->pw_uid);
}

NATIVE(unix_group_id)
{
    const struct group *group = getgrnam(arg_address(args, 0));
    return value_int(group == NULL ? -1 : (int32_t)group->gr_gid);
}

NATIVE(unix_statvfs)
{
    struct statvfs status;
    if (statvfs(arg_address(args, 0), &status) < 0)
        return unix_checked(thread, -1);
    struct object *attributes = arg_object(args, 1);
    NAMED_FIELD(uint64_t, attributes, "f_frsize") = status.f_frsize;
    NAMED_FIELD(uint64_t, attributes, "f_blocks") = status.f_blocks;
    NAMED_FIELD(uint64_t, attributes, "f_bfree") = status.f_bfree;
    NAMED_FIELD(uint64_t, attributes, "f_bavail") = status.f_bavail;
    return NO_VALUE;
}

NATIVE(mounts_open)
{
    const FILE *table = setmntent(arg_address(args, 0), arg_address(args, 1));
    return table == NULL ? unix_checked(thread, -1) : value_address(table);
}

NATIVE(mounts_line_length)
{
    OWNED_TEXT line = NULL;
    size_t capacity = 0;
    return value_int((int32_t)getline(&line, &capacity, arg_address(args, 0)));
}

NATIVE(mounts_rewind)
{
    return unix_checked(thread, fseek(arg_address(args, 0), 0, SEEK_SET));
}

NATIVE(mounts_next)
{
    struct mntent mount;
    if (getmntent_r(arg_address(args, 0), &mount, arg_address(args, 2), arg_int(args, 3)) == NULL)
        return value_int(-1);
    const char *const fields[] = {"name", "dir", "fstype", "opts"};
    const char *const texts[] = {mount.mnt_fsname, mount.mnt_dir, mount.mnt_type, mount.mnt_opts};
    for (size_t i = 0; i < COUNT_OF(fields) && !exception_pending(thread); i++)
        named_put(thread, arg_handle(args, 1), fields[i], system_new_text_bytes(thread, texts[i]));
    return value_int(0);
}

NATIVE(mounts_close)
{
    endmntent(arg_address(args, 0));
    return NO_VALUE;
}
