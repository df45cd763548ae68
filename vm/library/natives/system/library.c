/* System.loadLibrary. The machine has no JNI: the JDK's libraries whose natives it has count as built in, and loading
 * any other fails with an error that names the feature. */
#include <fnmatch.h>

#include "vm/execution/link/link.h"
#include "vm/library/natives/system/support.h"
#include "vm/library/natives/system/system.h"

static const char *const built_in[] = {
    "libjava.so",           "libzip.so",   "libnio.so",  "libnet.so", "libjimage.so", "libmanagement.so",
    "libmanagement_ext.so", "libprefs.so", "libjaas.so", "libawt.so", "libextnet.so", "librmi.so",
};

static const struct {
    const char *pattern, *feature;
} missing[] = {
    {"/lib*awt*.so", "AWT"},         {"/libfontmanager.so", "AWT"}, {"/libjavajpeg.so", "AWT"},
    {"/libmlib_image.so", "AWT"},    {"/liblcms.so", "AWT"},        {"/libjsound.so", "sound"},
    {"/libinstrument.so", "agents"}, {"/libattach.so", "agents"},   {"/libmanagement_agent.so", "agents"},
    {"/libsctp.so", "SCTP"},
};

static const char *feature_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (fnmatch(missing[i].pattern, strrchr(path, '/'), FNM_PATHNAME) == 0)
            return missing[i].feature;
    return "JNI libraries";
}

const char *system_missing_feature(const struct class *class)
{
    const char *module = class_module_name(class);
    return module != NULL && strcmp(module, "java.desktop") == 0 ? "AWT" : "this native method";
}

NATIVE(library_find_built_in)
{
    OWNED_TEXT file_name = string_to_utf8(thread, arg_object(args, 0));
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (strcmp(file_name, built_in[i]) == 0)
            return value_object(arg_object(args, 0));
    return value_object(NULL);
}

/* A library that is not built in arrives as an absolute path that exists. */
NATIVE(library_load)
{
    if (arg_bool(args, 2)) {
        NAMED_FIELD(int64_t, arg_object(args, 0), "handle") = value_address(thread->vm).j;
        return value_int(true);
    }
    OWNED_TEXT path = string_to_utf8(thread, arg_object(args, 1));
    throw_new(thread, "java/lang/UnsatisfiedLinkError", "Escapade does not support %s: cannot load %s",
              feature_of(path), path);
    return NO_VALUE;
}

/* A built-in library exports no symbols, and there is nothing to unload. */
NATIVE(library_find_entry)
{
    return value_address(NULL);
}
