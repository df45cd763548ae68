/* Resolves an instruction's symbolic reference at its first use, and rewrites it to a direct form. */
#include "vm/execution/interpreter/fusion.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/placer.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/finalizer.h"
#include "vm/execution/runtime/reference.h"

#define FAILED DO_RESOLVE

static const char *const INCOMPATIBLE = "java/lang/IncompatibleClassChangeError";

struct quickening {
    struct thread *thread;
    struct method *method;
    struct insn *insn;
    const struct insn_origin *source;
    uint16_t constant;
    bool is_final; /* the operation holds for later executions too */
};

/* A class's static methods run only after its initialization has begun, and in other threads only after it ends. */
static bool initialize(struct quickening *quickening, struct class *class)
{
    if (!class_initialize(quickening->thread, class))
        return false;
    const struct method *method = quickening->method;
    quickening->is_final = class->state == CLASS_INITIALIZED || (method->class == class && method->access & ACC_STATIC);
    return true;
}

static enum access_width width_of(enum java_type type, bool is_store)
{
    switch (type) {
    case TYPE_BOOLEAN:
        return is_store ? WIDTH_BOOLEAN : WIDTH_BYTE;
    case TYPE_BYTE:
        return WIDTH_BYTE;
    case TYPE_CHAR:
        return WIDTH_CHAR;
    case TYPE_SHORT:
        return WIDTH_SHORT;
    case TYPE_REFERENCE:
        return is_store ? WIDTH_REF : WIDTH_WORD;
    default:
        return type_slots(type) == 2 ? WIDTH_WIDE : WIDTH_WORD;
    }
}

static bool may_assign_final(const struct quickening *quickening, const struct field *field, bool is_static)
{
    enum { FIRST_STRICT_VERSION = 53 };
    const struct method *method = quickening->method;
    const char *initializer = is_static ? "<clinit>" : "<init>", *kind = is_static ? "static" : "non-static";
    if (field->class != method->class)
        throw_new(
            quickening->thread, "java/lang/IllegalAccessError",
            "Update to %s final field %s.%s attempted from a different class (%s) than the field's declaring class",
            kind, class_java_name(field->class), field->name, class_java_name(method->class));
    else if (method->class->file->major_version >= FIRST_STRICT_VERSION && strcmp(method->name, initializer) != 0)
        throw_new(
            quickening->thread, "java/lang/IllegalAccessError",
            "Update to %s final field %s.%s attempted from a different method (%s) than the initializer method %s ",
            kind, class_java_name(field->class), field->name, method->name, initializer);
    return !exception_pending(quickening->thread);
}

/* The store that gives a Reference its referent stays unresolved, so that each execution comes here. */
static void note_if_referent(struct quickening *quickening, const struct field *field)
{
    const struct known *known = &quickening->thread->vm->known;
    if (field->class != known->reference || field->offset != known->reference_referent ||
        strcmp(quickening->method->name, "<init>") != 0)
        return;
    quickening->is_final = false;
    reference_note_construction(quickening->thread);
}

static enum operation quicken_field(struct quickening *quickening, enum operation first)
{
    bool is_static = first == DO_GET_STATIC_BYTE || first == DO_PUT_STATIC_BYTE;
    bool is_store = first == DO_PUT_FIELD_BYTE || first == DO_PUT_STATIC_BYTE;
    struct field *field = resolve_field(quickening->thread, quickening->method->class, quickening->constant);
    if (field == NULL)
        return FAILED;
    if (is_static != ((field->access & ACC_STATIC) != 0)) {
        throw_new(quickening->thread, INCOMPATIBLE, "Expected %s field %s.%s", is_static ? "static" : "non-static",
                  class_java_name(field->class), field->name);
        return FAILED;
    }
    if (is_store && field->access & ACC_FINAL && !may_assign_final(quickening, field, is_static))
        return FAILED;
    if (is_static && !initialize(quickening, field->class))
        return FAILED;
    if (first == DO_PUT_FIELD_BYTE)
        note_if_referent(quickening, field);
    quickening->insn->id = field->offset;
    return first + width_of(field->type, is_store);
}

static uint32_t global_offset(struct global global)
{
    return space_offset_of(global.slot) - (uint32_t)SPACE_GLOBAL_REFS;
}

static enum operation quicken_constant(struct quickening *quickening)
{
    struct thread *thread = quickening->thread;
    const struct classfile *file = quickening->method->class->file;
    struct class_group *group = quickening->method->class->group;
    union value value;
    if (!resolve_constant(thread, quickening->method->class, quickening->constant, &value))
        return FAILED;
    enum java_type type = TYPE_REFERENCE;
    if (classfile_has_tag(file, quickening->constant, CONSTANT_DYNAMIC))
        type = descriptor_type(classfile_member_ref(file, quickening->constant).descriptor);
    if (type == TYPE_REFERENCE) {
        quickening->insn->id = global_offset(global_new_in(thread, group, value.object));
    } else {
        quickening->insn->id = group_new_static_data(group, sizeof value);
        OBJECT_FIELD(int64_t, thread->vm->statics, quickening->insn->id) = value.j;
    }
    return type_slots(type) == 2 ? DO_GET_STATIC_WIDE : DO_GET_STATIC_WORD;
}

static uint32_t site_id(const struct quickening *quickening, struct class *class)
{
    struct position at = {quickening->thread->frame, quickening->insn};
    return space_offset_of(placer_site(quickening->thread->vm, at, class));
}

static enum operation quicken_class(struct quickening *quickening)
{
    struct thread *thread = quickening->thread;
    enum opcode opcode = quickening->source->opcode;
    /* A test of null resolves nothing, and gives null or 0. */
    if ((opcode == OP_CHECKCAST || opcode == OP_INSTANCEOF) && thread->frame->slots[quickening->insn->b] == 0) {
        quickening->is_final = false;
        return DO_MOVE;
    }
    struct class *class = resolve_class(thread, quickening->method->class, quickening->constant);
    if (class != NULL && opcode == OP_ANEWARRAY)
        class = class_array_of(thread, class);
    if (class == NULL)
        return FAILED;
    if (opcode == OP_NEW && (class->access & (ACC_ABSTRACT | ACC_INTERFACE) || class->kind != CLASS_INSTANCE)) {
        throw_new(thread, "java/lang/InstantiationError", "%s", class_java_name(class));
        return FAILED;
    }
    if (opcode == OP_NEW && !initialize(quickening, class))
        return FAILED;
    if (opcode == OP_NEW || opcode == OP_ANEWARRAY) {
        quickening->insn->id = site_id(quickening, class);
        return opcode == OP_NEW ? DO_NEW : DO_NEW_ARRAY;
    }
    quickening->insn->id = class_id(class);
    return opcode == OP_CHECKCAST ? DO_CHECK_CAST : opcode == OP_INSTANCEOF ? DO_INSTANCE_OF : DO_NEW_DIMENSIONS;
}

/* `first` is the form for one argument. The forms for 1 and 6 also serve 0 and 5, by copying a slot in vain. */
static enum operation call_form(const struct quickening *quickening, enum operation first, uint32_t target)
{
    static const uint8_t form_for[LISTED_ARGUMENTS + 2] = {0, 0, 1, 2, 3, 4, 4, 5};
    unsigned count = quickening->source->pops;
    quickening->insn[1].target = target;
    return first + form_for[count > LISTED_ARGUMENTS ? LISTED_ARGUMENTS + 1 : count];
}

static enum operation use_linkage(struct quickening *quickening, const struct linkage *linkage)
{
    if (linkage == NULL)
        return FAILED;
    struct insn *second = &quickening->insn[1];
    if (linkage->kind == LINKAGE_LAMBDA) {
        second->target = site_id(quickening, linkage->lambda_class);
        second->extra = quickening->source->pops;
        return DO_NEW_LAMBDA;
    }
    if (linkage->appendix.slot == NULL)
        return call_form(quickening, DO_CALL_STATIC_1, space_offset_of(linkage->method));
    second->target = space_offset_of(linkage->method);
    second->extra = global_offset(linkage->appendix);
    return linkage->kind == LINKAGE_CONSTANT ? DO_CALL_CONSTANT : DO_CALL_WITH_APPENDIX;
}

static struct class *named_class(const struct quickening *quickening)
{
    struct class *from = quickening->method->class;
    return resolve_class(quickening->thread, from, from->file->constants[quickening->constant].first);
}

/* A constructor call that makes its receiver finalizable stays unresolved, so that each execution comes here. */
static bool register_if_finalizable(struct quickening *quickening, const struct method *callee)
{
    struct thread *thread = quickening->thread;
    struct object *receiver = object_or_null(thread->vm->base, thread->frame->slots[quickening->insn->c]);
    if (receiver == NULL || !finalizer_is_due(quickening->method->class, callee, object_class(receiver)))
        return true;
    quickening->is_final = false;
    return finalizer_register(thread, receiver);
}

static enum operation quicken_call(struct quickening *quickening)
{
    struct thread *thread = quickening->thread;
    struct class *from = quickening->method->class;
    enum opcode opcode = quickening->source->opcode;
    struct method *method = resolve_call(thread, from, quickening->constant, opcode);
    if (method == NULL)
        return FAILED;
    if (invoke_is_polymorphic(method))
        return use_linkage(quickening, invoke_link_polymorphic(thread, from, quickening->constant, method));
    if (opcode == OP_INVOKESTATIC)
        return initialize(quickening, method->class) ? call_form(quickening, DO_CALL_STATIC_1, space_offset_of(method))
                                                     : FAILED;
    if (opcode == OP_INVOKEINTERFACE)
        return call_form(quickening, DO_CALL_INTERFACE_1, space_offset_of(method));

    struct class *named = named_class(quickening);
    if (named == NULL || (opcode == OP_INVOKESPECIAL && (method = select_special(thread, from, named, method)) == NULL))
        return FAILED;
    if (opcode == OP_INVOKESPECIAL && !register_if_finalizable(quickening, method))
        return FAILED;
    bool is_exact = method->access & (ACC_PRIVATE | ACC_FINAL) || (named->access & ACC_FINAL && method->class == named);
    if (opcode == OP_INVOKESPECIAL || is_exact)
        return call_form(quickening, DO_CALL_SPECIAL_1, space_offset_of(method));
    if (method->vtable_index == NO_VTABLE_INDEX)
        return call_form(quickening, DO_CALL_INTERFACE_1, space_offset_of(method));
    return call_form(quickening, DO_CALL_VIRTUAL_1, (uint32_t)method->vtable_index);
}

static enum operation choose_operation(struct quickening *quickening)
{
    struct thread *thread = quickening->thread;
    switch (quickening->source->opcode) {
    case OP_GETFIELD:
        return quicken_field(quickening, DO_GET_FIELD_BYTE);
    case OP_PUTFIELD:
        return quicken_field(quickening, DO_PUT_FIELD_BYTE);
    case OP_GETSTATIC:
        return quicken_field(quickening, DO_GET_STATIC_BYTE);
    case OP_PUTSTATIC:
        return quicken_field(quickening, DO_PUT_STATIC_BYTE);
    case OP_LDC:
    case OP_LDC2_W:
        return quicken_constant(quickening);
    case OP_NEWARRAY:
        quickening->insn->id =
            site_id(quickening, thread->vm->known.primitive_arrays[type_of_newarray(quickening->constant)]);
        return DO_NEW_ARRAY;
    case OP_INVOKEVIRTUAL ... OP_INVOKEINTERFACE:
        return quicken_call(quickening);
    case OP_INVOKEDYNAMIC:
        return use_linkage(quickening, invoke_link_dynamic(thread, quickening->method, quickening->source->bci));
    default:
        return quicken_class(quickening);
    }
}

enum operation quicken(struct thread *thread)
{
    struct vm *vm = thread->vm;
    struct method *method = frame_method(vm, thread->frame);
    struct code *code = method->code;
    size_t unit = (size_t)(thread->pc - code->insns);
    const struct insn_origin *source = &code->origins[unit];
    struct quickening quickening = {thread, method, &code->insns[unit], source, source->operand, true};
    bool is_reported =
        code->is_stepped && source->opcode != OP_NEWARRAY && !resolve_is_done(method->class, quickening.constant);

    enum operation operation = choose_operation(&quickening);
    if (is_reported && operation != FAILED && operation != DO_MOVE)
        vm->frame_observer->resolve(thread, quickening.constant);
    if (operation != FAILED && quickening.is_final) {
        code->origins[unit].operation = operation;
        fuse_around(vm, code, (uint32_t)unit);
    }
    return operation;
}

/* Returns NULL with an exception pending. */
static struct method *select_for_call(struct thread *thread, const struct class *receiver, struct method *resolved)
{
    struct method *caller = frame_method(thread->vm, thread->frame);
    const struct insn_origin *source = code_origin_at(caller->code, thread->pc);
    const struct class *named =
        resolve_class(thread, caller->class, caller->class->file->constants[source->operand].first);
    if (named != NULL && !class_is_subtype(receiver, named))
        throw_new(thread, INCOMPATIBLE, "Class %s does not implement the requested interface %s",
                  class_java_name(receiver), class_java_name(named));
    return exception_pending(thread) ? NULL : select_method(thread, receiver, resolved);
}

static void keep_selection(struct interpreter *interpreter, struct selection selection)
{
    struct selection *place = selection_for(interpreter, selection.class_id, selection.resolved_id);
    if (place->method != NULL)
        interpreter->displaced[place - interpreter->selections] = *place;
    *place = selection;
}

struct method *recall_selection(struct interpreter *interpreter, uint32_t class_id, uint32_t resolved_id)
{
    struct selection displaced =
        interpreter->displaced[selection_for(interpreter, class_id, resolved_id) - interpreter->selections];
    if (displaced.class_id != class_id || displaced.resolved_id != resolved_id)
        return NULL;
    keep_selection(interpreter, displaced);
    return displaced.method;
}

bool quicken_selection(struct thread *thread, const struct class *receiver, struct method *resolved)
{
    struct interpreter *interpreter = thread->vm->interpreter;
    struct selection wanted = {class_id(receiver), space_offset_of(resolved), NULL};
    if (recall_selection(interpreter, wanted.class_id, wanted.resolved_id) != NULL)
        return true;
    wanted.method = select_for_call(thread, receiver, resolved);
    if (wanted.method != NULL)
        keep_selection(interpreter, wanted);
    return wanted.method != NULL;
}
