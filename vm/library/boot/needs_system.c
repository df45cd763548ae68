#include "vm/library/boot/needs.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): descriptors are joined from parts
const struct needed_class needs_of_system[] = {
    {"java/io/File", .members = MEMBERS("path")},
    {"java/io/FileDescriptor", .members = MEMBERS("fd", "handle", "append")},
    {"java/io/FileInputStream", .members = MEMBERS("fd")},
    {"java/io/FileOutputStream", .members = MEMBERS("fd", "write([BII)V")},
    {"java/io/RandomAccessFile", .members = MEMBERS("fd")},
    {"java/lang/ProcessHandleImpl$Info",
     .members = MEMBERS("command", "commandLine", "arguments", "startTime", "totalTime", "user")},
    {"java/nio/Buffer", .members = MEMBERS("address")},
    {"java/nio/DirectByteBuffer", UNTIL(17), .members = MEMBERS("<init>(JI)V")},
    {"java/nio/DirectByteBuffer", SINCE(21), .members = MEMBERS("<init>(JJ)V")},
    {"java/util/zip/Inflater", .members = MEMBERS("inputConsumed", "outputConsumed")},
    {"jdk/internal/loader/NativeLibraries$NativeLibraryImpl", .members = MEMBERS("handle")},
    {"sun/nio/ch/FileChannelImpl", .members = MEMBERS("fd")},
    {"sun/nio/ch/FileKey", .members = MEMBERS("st_dev", "st_ino")},
    {"sun/nio/fs/UnixException", .members = MEMBERS("<init>(I)V")},
    {"sun/nio/fs/UnixFileAttributes",
     .members = MEMBERS("st_mode", "st_ino", "st_dev", "st_rdev", "st_nlink", "st_uid", "st_gid", "st_size",
                        "st_atime_sec", "st_atime_nsec", "st_mtime_sec", "st_mtime_nsec", "st_ctime_sec",
                        "st_ctime_nsec", "st_birthtime_sec")},
    {"sun/nio/fs/UnixFileStoreAttributes", .members = MEMBERS("f_frsize", "f_blocks", "f_bfree", "f_bavail")},
    {"sun/nio/fs/UnixMountEntry", .members = MEMBERS("name", "dir", "fstype", "opts")},
    {"com/sun/security/auth/module/UnixSystem", .members = MEMBERS("username", "uid", "gid", "groups"),
     .is_optional = true},
    {0},
};
// NOLINTEND(bugprone-suspicious-missing-comma)
