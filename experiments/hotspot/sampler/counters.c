/* The counters of escapade.Sampled. They are those behind the management beans, but setting the beans up runs much of
 * the class library. C2 would then compile the program with the profiles that this leaves, and keep objects that it
 * removes in a plain run. So the beans' natives are called from here. */
#include <dlfcn.h>
#include <jni.h>
#include <stddef.h>
#include <time.h>

enum { NS_IN_MS = 1000 * 1000, NS_IN_SECOND = 1000 * NS_IN_MS };

static jlong (*total_bytes)(JNIEnv *jni, jclass unused), (*compiling_ms)(JNIEnv *jni, jobject unused);

JNIEXPORT jboolean JNICALL Java_escapade_Sampled_loadCounters(JNIEnv *jni, __attribute__((unused)) jclass class,
                                                              jstring where)
{
    const char *path = (*jni)->GetStringUTFChars(jni, where, NULL);
    void *library = path != NULL ? dlopen(path, RTLD_LAZY) : NULL;
    (*jni)->ReleaseStringUTFChars(jni, where, path);
    JavaVM *vm;
    if (library == NULL || (*jni)->GetJavaVM(jni, &vm) != JNI_OK)
        return JNI_FALSE;
    jint (*on_load)(JavaVM * vm, void *reserved) = dlsym(library, "JNI_OnLoad");
    total_bytes = dlsym(library, "Java_sun_management_ThreadImpl_getTotalThreadAllocatedMemory");
    compiling_ms = dlsym(library, "Java_sun_management_VMManagementImpl_getTotalCompileTime");
    return on_load != NULL && total_bytes != NULL && compiling_ms != NULL && on_load(vm, NULL) > 0;
}

JNIEXPORT jlong JNICALL Java_escapade_Sampled_allocatedBytes(JNIEnv *jni, __attribute__((unused)) jobject driver)
{
    return total_bytes(jni, NULL);
}

JNIEXPORT jlong JNICALL Java_escapade_Sampled_compilingNs(JNIEnv *jni, __attribute__((unused)) jobject driver)
{
    return compiling_ms(jni, NULL) * NS_IN_MS;
}

JNIEXPORT jlong JNICALL Java_escapade_Sampled_cpuNs(__attribute__((unused)) JNIEnv *jni,
                                                    __attribute__((unused)) jobject driver)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (jlong)used.tv_sec * NS_IN_SECOND + used.tv_nsec;
}
