/* A JVMTI agent that samples HotSpot's allocations and leaves its escape analysis on. It has the natives of
 * escapade.Sampled, and writes samples.json once, just before the process ends, so it frees nothing after that. Its
 * option is the folder with the classes of the package `escapade`.
 *
 * HotSpot picks bytes at random, one in `interval` on average. An object of size s is then sampled with the probability
 * p = 1 - exp(-s / interval), and stands for s / p bytes. */
#include "experiments/hotspot/sampler/sampler.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <uthash.h>

#include "experiments/hotspot/samples.h"

enum { DEEPEST = 1024, FIRST_INTERVAL_BYTES = 1024 };

struct stack {
    double bytes, objects, variance;
    jlong least_size, most_size;
    size_t frame_count;
    UT_hash_handle hh;
    jvmtiFrameInfo key[]; /* the frames, innermost first, and then the type's signature */
};

static struct {
    jvmtiEnv *jvmti;
    DIR *driver_package;
    pthread_mutex_t lock;
    double interval_bytes; /* 0 while nothing is sampled */
    struct stack *stacks;
} sampler = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Beyond the exact frames, recursion adds nothing. */
static size_t drop_repeats(jvmtiFrameInfo *frames, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_new = true;
        for (size_t earlier = 0; i >= SAMPLE_EXACT_FRAMES && earlier < kept && is_new; earlier++)
            is_new = frames[earlier].method != frames[i].method || frames[earlier].location != frames[i].location;
        if (is_new)
            frames[kept++] = frames[i];
    }
    return kept;
}

/* Takes over `sample`. */
static void add_sample(struct stack *sample, size_t key_bytes, jlong size)
{
    struct stack *stack;
    HASH_FIND(hh, sampler.stacks, sample->key, key_bytes, stack);
    if (stack == NULL) {
        stack = sample;
        HASH_ADD_KEYPTR(hh, sampler.stacks, stack->key, key_bytes, stack);
    } else {
        free(sample);
    }
    double probability = -expm1(-(double)size / sampler.interval_bytes), bytes = (double)size / probability;
    stack->bytes += bytes;
    stack->objects += 1 / probability;
    stack->variance += bytes * bytes * (1 - probability);
    stack->least_size = size < stack->least_size ? size : stack->least_size;
    stack->most_size = size > stack->most_size ? size : stack->most_size;
}

static void JNICALL on_sample(jvmtiEnv *jvmti, __attribute__((unused)) JNIEnv *jni, jthread thread,
                              __attribute__((unused)) jobject object, jclass class, jlong size)
{
    jvmtiFrameInfo frames[DEEPEST];
    jint depth = 0;
    char *type;
    if ((*jvmti)->GetClassSignature(jvmti, class, &type, NULL) != JVMTI_ERROR_NONE)
        return;
    (*jvmti)->GetStackTrace(jvmti, thread, 0, DEEPEST, frames, &depth);
    size_t count = drop_repeats(frames, (size_t)depth), type_bytes = strlen(type) + 1;
    size_t key_bytes = count * sizeof *frames + type_bytes;
    struct stack *sample = malloc(sizeof *sample + key_bytes);
    if (sample == NULL)
        abort();
    *sample = (struct stack){.least_size = size, .frame_count = count};
    memcpy(sample->key, frames, count * sizeof *frames);
    memcpy(sample->key + count, type, type_bytes);
    (*jvmti)->Deallocate(jvmti, (unsigned char *)type);
    pthread_mutex_lock(&sampler.lock);
    if (sampler.interval_bytes > 0)
        add_sample(sample, key_bytes, size);
    else
        free(sample);
    pthread_mutex_unlock(&sampler.lock);
}

static void set_interval(double bytes)
{
    pthread_mutex_lock(&sampler.lock);
    sampler.interval_bytes = bytes;
    pthread_mutex_unlock(&sampler.lock);
}

static int line_at(jvmtiEnv *jvmti, jvmtiFrameInfo frame)
{
    jint count = 0;
    jvmtiLineNumberEntry *entries, best = {-1, 0};
    (*jvmti)->GetLineNumberTable(jvmti, frame.method, &count, &entries);
    for (jint i = 0; i < count; i++)
        if (entries[i].start_location <= frame.location && entries[i].start_location > best.start_location)
            best = entries[i];
    return best.line_number;
}

/* Of a method that has been unloaded, nothing is known. A name that is not UTF-8 is left out. */
static json_t *describe_place(jvmtiEnv *jvmti, jvmtiFrameInfo frame)
{
    jclass class;
    char *signature, *name, *descriptor, *source_file = NULL;
    if ((*jvmti)->GetMethodDeclaringClass(jvmti, frame.method, &class) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetClassSignature(jvmti, class, &signature, NULL) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetMethodName(jvmti, frame.method, &name, &descriptor, NULL) != JVMTI_ERROR_NONE)
        return json_pack("{sb}", "hidden", true);
    (*jvmti)->GetSourceFileName(jvmti, class, &source_file);
    bool is_hidden = signature_is_hidden(signature);
    return json_pack("{so* so* so* so? sI si sb}", "class", json_string(signature_to_name(signature)), "method",
                     json_string(name), "descriptor", json_string(descriptor), "source_file", json_string(source_file),
                     "bci", (json_int_t)frame.location, "line", line_at(jvmti, frame), "hidden", is_hidden);
}

/* `numbers` maps a frame to its index in `places`. */
static json_t *describe_stack(jvmtiEnv *jvmti, struct stack *stack, json_t *places, json_t *numbers)
{
    json_t *frames = json_array();
    for (const jvmtiFrameInfo *frame = stack->key; frame < stack->key + stack->frame_count; frame++) {
        char key[64];
        snprintf(key, sizeof key, "%p %ld", (void *)frame->method, (long)frame->location);
        if (json_object_get(numbers, key) == NULL) {
            json_object_set_new(numbers, key, json_integer((json_int_t)json_array_size(places)));
            json_array_append_new(places, describe_place(jvmti, *frame));
        }
        json_array_append(frames, json_object_get(numbers, key));
    }
    return json_pack("{so* sf sf sf sI sI so}", "type",
                     json_string(signature_to_name((char *)(stack->key + stack->frame_count))), "bytes", stack->bytes,
                     "objects", stack->objects, "variance", stack->variance, "least_size",
                     (json_int_t)stack->least_size, "most_size", (json_int_t)stack->most_size, "frames", frames);
}

/* A thread takes to a new interval after its next sample, so samples are dropped until `begin`. */
JNIEXPORT void JNICALL Java_escapade_Sampled_prepare(__attribute__((unused)) JNIEnv *jni,
                                                     __attribute__((unused)) jclass class, jint interval_bytes)
{
    (*sampler.jvmti)->SetHeapSamplingInterval(sampler.jvmti, interval_bytes);
    (*sampler.jvmti)->SetEventNotificationMode(sampler.jvmti, JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, NULL);
}

JNIEXPORT void JNICALL Java_escapade_Sampled_begin(__attribute__((unused)) JNIEnv *jni,
                                                   __attribute__((unused)) jclass class, jint interval_bytes)
{
    set_interval(interval_bytes);
}

JNIEXPORT jboolean JNICALL Java_escapade_Sampled_end(JNIEnv *jni, __attribute__((unused)) jclass class, jstring where)
{
    set_interval(0);
    json_t *stacks = json_array(), *places = json_array(), *numbers = json_object();
    for (struct stack *stack = sampler.stacks; stack != NULL; stack = stack->hh.next)
        json_array_append_new(stacks, describe_stack(sampler.jvmti, stack, places, numbers));
    const char *folder = (*jni)->GetStringUTFChars(jni, where, NULL);
    hidden_classes_write(sampler.jvmti, folder);
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/" SAMPLES_FILE, folder) < PATH_MAX &&
           json_dump_file(json_pack("{so so}", "places", places, "stacks", stacks), path, JSON_COMPACT) == 0;
}

static void JNICALL on_init(__attribute__((unused)) jvmtiEnv *jvmti, JNIEnv *jni,
                            __attribute__((unused)) jthread thread)
{
    if (!launch_define_driver(jni, sampler.driver_package))
        (*jni)->FatalError(jni, "the classes of escapade.Sampled cannot be defined");
    closedir(sampler.driver_package);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, __attribute__((unused)) void *reserved)
{
    const jvmtiCapabilities needs = {.can_generate_sampled_object_alloc_events = 1,
                                     .can_get_line_numbers = 1,
                                     .can_get_source_file_name = 1,
                                     .can_get_bytecodes = 1,
                                     .can_get_constant_pool = 1};
    const jvmtiEventCallbacks callbacks = {.VMInit = on_init, .SampledObjectAlloc = on_sample};
    sampler.driver_package = opendir(options);
    if (sampler.driver_package == NULL || (*vm)->GetEnv(vm, (void **)&sampler.jvmti, JVMTI_VERSION_11) != JNI_OK)
        return JNI_ERR;
    jvmtiEnv *jvmti = sampler.jvmti;
    bool is_ready =
        (*jvmti)->AddCapabilities(jvmti, &needs) == JVMTI_ERROR_NONE &&
        (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
        (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL) == JVMTI_ERROR_NONE &&
        (*jvmti)->SetHeapSamplingInterval(jvmti, FIRST_INTERVAL_BYTES) == JVMTI_ERROR_NONE;
    return is_ready ? JNI_OK : JNI_ERR;
}
