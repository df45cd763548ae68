/* Loads escapade.Sampled and calls the program for it, without the class library. Even a few calls there can start a
 * method's profile earlier than in a plain run, and C2 then sees other classes in it. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "experiments/hotspot/sampler/sampler.h"

static bool define_class(JNIEnv *jni, DIR *package, const char *name)
{
    int file = openat(dirfd(package), name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    off_t length = lseek(file, 0, SEEK_END);
    const jbyte *bytes = mmap(NULL, (size_t)length, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes != MAP_FAILED && (*jni)->DefineClass(jni, NULL, NULL, bytes, (jsize)length) != NULL;
}

/* -Xbootclasspath/a would turn off the archived modules of JDK 17 and 21. */
bool launch_define_driver(JNIEnv *jni, DIR *package)
{
    static const char *const superclasses_first[] = {"Repeat", "Steady", "Sampled", NULL};
    for (const char *const *outer = superclasses_first; *outer != NULL; outer++) {
        rewinddir(package);
        for (const struct dirent *file; (file = readdir(package)) != NULL;)
            if (strncmp(file->d_name, *outer, strlen(*outer)) == 0 && !define_class(jni, package, file->d_name))
                return false;
    }
    return true;
}

/* C2 inlines nothing through a native call, so main is compiled on its own, as in a plain run. `constructor` is NULL if
 * main is static. A main without parameters ignores the arguments. */
JNIEXPORT void JNICALL Java_escapade_Sampled_callMain(JNIEnv *jni, __attribute__((unused)) jclass driver, jclass type,
                                                      jobject main, jobject constructor, jobjectArray arguments)
{
    jmethodID method = (*jni)->FromReflectedMethod(jni, main);
    if (constructor == NULL) {
        (*jni)->CallStaticVoidMethod(jni, type, method, arguments);
        return;
    }
    jobject receiver = (*jni)->NewObject(jni, type, (*jni)->FromReflectedMethod(jni, constructor));
    if (receiver != NULL)
        (*jni)->CallVoidMethod(jni, receiver, method, arguments);
}
