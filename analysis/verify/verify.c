/* Prepares each method for verification and chooses the way. */
#include <stdarg.h>
#include <stdio.h>

#include "analysis/verify/verifier.h"

enum { FIRST_VERSION_WITH_MAPS = 50 };

bool verifier_refuse(struct verifier *verifier, const char *format, ...)
{
    if (verifier->has_failed)
        return false;
    char cause[sizeof verifier->draft.error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return flow_fail(&verifier->draft, ESCAPADE_ERROR_VERIFY, verifier->insn->bci, "%s", cause);
}

bool verifier_mismatch(struct verifier *verifier, const char *place, struct vtype found, struct vtype expected)
{
    return verifier_refuse(verifier, "%s is %s where %s is needed", place, vtype_spell(&verifier->names, found),
                           vtype_spell(&verifier->names, expected));
}

bool verifier_expect(struct verifier *verifier, const char *place, struct vtype found, struct vtype expected)
{
    return hierarchy_is_assignable(verifier, found, expected) || verifier_mismatch(verifier, place, found, expected);
}

struct vtype verifier_class_at(struct verifier *verifier, uint32_t index)
{
    const char *name = classfile_text(verifier->file, (uint16_t)index);
    verifier->draft.steps += strlen(name);
    return vtype_of_class(&verifier->names, name);
}

struct vtype verifier_caught_type(struct verifier *verifier, uint16_t catch_type)
{
    return catch_type != 0 ? verifier_class_at(verifier, catch_type) : vtype_known(NAME_THROWABLE);
}

static bool check_catch_types(struct verifier *verifier)
{
    const struct code_attribute *code = verifier->draft.method->code;
    for (unsigned i = 0; i < code->handler_count; i++) {
        struct vtype caught = verifier_caught_type(verifier, code->handlers[i].catch_type);
        verifier->insn = &verifier->draft.insns[verifier->draft.index_at[code->handlers[i].handler_bci]];
        if (!verifier_expect(verifier, "the catch type", caught, vtype_known(NAME_THROWABLE)) ||
            !flow_spend(&verifier->draft, 1))
            return false;
    }
    return true;
}

/* Sets the frame that the parameters give, and returns how many slots they take. */
static uint32_t enter(struct verifier *verifier)
{
    const struct member_info *method = verifier->draft.method;
    struct type_frame *frame = &verifier->frame;
    struct vtype *locals = POOL_NEW(verifier->draft.scratch, struct vtype, method->code->max_locals);
    /* The parameters are pushed as if the locals were the stack. */
    *frame = (struct type_frame){.locals = locals, .stack = locals, .local_count = method->code->max_locals};
    if (!(method->access & ACC_STATIC)) {
        frame->needs_super_call = strcmp(method->name, "<init>") == 0 && verifier->this_type.id != NAME_OBJECT;
        step_push(verifier, frame->needs_super_call ? vtype_of(VTYPE_UNINITIALIZED_THIS) : verifier->this_type);
    }
    const char *type = method->descriptor + 1;
    for (; *type != ')'; type = descriptor_next(type))
        step_push(verifier, vtype_of_descriptor(&verifier->names, type));
    verifier->result = vtype_of_descriptor(&verifier->names, type + 1);
    uint32_t parameter_slots = frame->depth;
    frame->stack = POOL_NEW(verifier->draft.scratch, struct vtype, method->code->max_stack);
    frame->depth = 0;
    verifier->draft.steps += frame->local_count + method->code->max_stack;
    return parameter_slots;
}

static bool verify_method(struct verifier *verifier)
{
    if (!flow_decode(&verifier->draft) || !check_catch_types(verifier))
        return false;
    uint32_t parameter_slots = enter(verifier);
    return verifier->infers ? inference_run(verifier) : checking_run(verifier, parameter_slots);
}

static bool verify_methods(struct verifier *verifier, struct escapade_error *error)
{
    const struct classfile *file = verifier->file;
    bool is_valid = true;
    for (unsigned i = 0; is_valid && i < file->method_count; i++) {
        if (file->methods[i].code == NULL)
            continue;
        struct pool pool = {0};
        verifier->draft = (struct flow_draft){.file = file,
                                              .method = &file->methods[i],
                                              .pool = &pool,
                                              .scratch = &pool,
                                              .error = error,
                                              .steps = verifier->draft.steps};
        is_valid = verify_method(verifier);
        pool_free(&pool);
    }
    return is_valid;
}

bool verify_class(const struct classfile *file, const struct verify_hierarchy *hierarchy, struct escapade_error *error)
{
    struct verifier verifier = {
        .file = file, .hierarchy = hierarchy, .infers = file->major_version < FIRST_VERSION_WITH_MAPS};
    vtype_names_init(&verifier.names);
    verifier.this_type = vtype_of_class(&verifier.names, file->name);
    bool is_valid = verify_methods(&verifier, error);
    if (!is_valid && file->major_version == FIRST_VERSION_WITH_MAPS && !verifier.has_failed &&
        error->kind != ESCAPADE_ERROR_LIMIT) {
        verifier.infers = true;
        is_valid = verify_methods(&verifier, error);
    }
    vtype_names_free(&verifier.names);
    return is_valid;
}
