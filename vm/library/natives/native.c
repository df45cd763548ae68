#include "vm/library/natives/native.h"

#include "analysis/jdk/natives.h"
#include "vm/execution/thread/work.h"
#include "vm/library/natives/system/system.h"

/* For registerNatives, initIDs and others whose whole job is to prepare native state that this machine lacks. */
NATIVE(nothing_to_prepare)
{
    return NO_VALUE;
}

/* For those that ask whether the machine has a feature. */
NATIVE(answer_no)
{
    return value_int(false);
}

NATIVE(answer_yes)
{
    return value_int(true);
}

#define NATIVES_OF(class, ...)
#define METHOD(method, type, function, ...) native_function native_##function;
#include "analysis/jdk/natives.def"
#undef NATIVES_OF
#undef METHOD

/* By the index in native_methods. */
static native_function *const functions[] = {
#define NATIVES_OF(class, ...) NULL,
#define METHOD(method, type, function, ...) native_##function,
#include "analysis/jdk/natives.def"
};

/* Spares all other methods with bytecode a search of the list. */
static bool may_be_replaced(const struct class *class)
{
    return strcmp(class->name, "java/lang/Thread") == 0 || strcmp(class->name, "java/lang/Math") == 0;
}

struct implementation native_find(const struct method *method)
{
    static const uint16_t work_ns[] = {[DESCRIPTOR_CALL] = WORK_DESCRIPTOR_CALL_NS, [PATH_CALL] = WORK_PATH_CALL_NS};
    bool is_native = (method->access & ACC_NATIVE) != 0;
    if (!class_in_library(method->class) || !(is_native || may_be_replaced(method->class)))
        return (struct implementation){0};
    struct native_match match = natives_find(method->class->name, method->name, method->descriptor);
    if (match.method == NULL || !(is_native || match.method->replaces_bytecode))
        return (struct implementation){.missing_feature = is_native ? system_missing_feature(method->class) : NULL};
    return (struct implementation){.native = functions[match.method - native_methods],
                                   .work_ns = work_ns[match.class->system_call]};
}
