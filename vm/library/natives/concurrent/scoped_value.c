/* What ScopedValue keeps with the machine. */
#include "vm/ground/frame.h"
#include "vm/library/natives/native.h"

NATIVE(get_scoped_value_cache)
{
    return value_object(named_get(object_at(thread->vm->base, thread->object), "vmscopedValueCache"));
}

NATIVE(set_scoped_value_cache)
{
    named_set(thread, object_at(thread->vm->base, thread->object), "vmscopedValueCache", arg_object(args, 0));
    return NO_VALUE;
}

static bool binds_values(const struct method *method)
{
    return strcmp(method->name, "runWith") == 0 && (strcmp(method->class->name, "java/lang/Thread") == 0 ||
                                                    strcmp(method->class->name, "java/lang/ScopedValue$Carrier") == 0);
}

/* Each such method keeps its first argument alive until it returns. */
NATIVE(find_scoped_value_bindings)
{
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at))
        if (binds_values(at.method))
            return value_object(object_or_null(thread->vm->base, at.frame->slots[1]));
    return value_object(NULL);
}
