#include "vm/natives/system/support.h"

#include "vm/object/string.h"

struct system_natives *system_state(struct vm *vm)
{
    if (vm->system_natives == NULL)
        vm->system_natives = memory_zeroed(1, sizeof *vm->system_natives);
    return vm->system_natives;
}

struct object *system_get_ref(const struct object *holder, const char *name)
{
    return object_get_ref(holder, class_field_offset(object_class(holder), name));
}

void system_set_ref(struct thread *thread, struct handle holder, const char *name, struct object *value)
{
    if (exception_pending(thread))
        return;
    struct object *object = handle_get(holder);
    object_set_ref(thread, object, class_field_offset(object_class(object), name), value);
}

int system_descriptor(const struct object *file_descriptor)
{
    return file_descriptor == NULL ? -1 : NAMED_FIELD(const int32_t, file_descriptor, "fd");
}

struct object *system_new_bytes(struct thread *thread, const void *bytes, size_t length)
{
    struct object *array = array_new_primitive(thread, TYPE_BYTE, (int32_t)length);
    if (array != NULL)
        memcpy(ARRAY_ELEMENTS(char, array), bytes, length);
    return array;
}

struct object *system_new_text_bytes(struct thread *thread, const char *text)
{
    return system_new_bytes(thread, text, strlen(text));
}

struct object *system_new_strings(struct thread *thread, const char *const *texts, size_t count)
{
    HANDLE_SCOPE(thread);
    struct handle array = handle_new(thread, array_new(thread, thread->vm->known.string_array, (int32_t)count));
    if (exception_pending(thread))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        struct object *string = string_new(thread, texts[i]);
        if (string == NULL)
            return NULL;
        array_set_ref(thread, handle_get(array), (int32_t)i, string);
    }
    return handle_get(array);
}

void system_throw_io(struct thread *thread)
{
    throw_new(thread, "java/io/IOException", "%s", strerror(errno));
}

int64_t system_checked(struct thread *thread, int64_t result)
{
    if (result < 0)
        system_throw_io(thread);
    return result;
}

union value system_feature_absent(__attribute__((unused)) struct thread *thread,
                                  __attribute__((unused)) struct arguments args)
{
    return value_int(false);
}
