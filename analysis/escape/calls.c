#include "analysis/escape/calls.h"

#include <string.h>

#include "analysis/escape/handles.h"
#include "analysis/escape/instantiate.h"
#include "analysis/escape/invalidate.h"
#include "analysis/escape/origins.h"
#include "analysis/escape/stores.h"
#include "analysis/escape/witness.h"

struct escape_method *calls_resolve(struct escape *escape, const struct escape_method *from, struct body_call *call)
{
    if (call->method != NULL || call->is_overridable)
        return call->method;
    struct escape_class *class = hierarchy_find(escape, from->class, call->selector.class);
    if (class == NULL)
        return NULL;
    /* A call of a superclass's method starts looking at the direct superclass (JVMS 6.5). */
    bool is_super_call = call->kind == CALL_SPECIAL && call->selector.name[0] != '<' && class != from->class &&
                         class->file != NULL && !(class->file->access & ACC_INTERFACE) &&
                         hierarchy_supertype(from->class, class->name) != NULL && from->class->super != NULL;
    struct escape_method *method =
        dispatch_resolve(escape, is_super_call ? from->class->super : class, &call->selector);
    call->is_overridable = call->kind == CALL_VIRTUAL && !dispatch_has_one_target(class, method);
    return call->method = call->is_overridable ? NULL : method;
}

struct escape_method *calls_select(struct escape *escape, struct body_call *call, struct escape_class *receiver)
{
    if (call->recent_receiver != receiver) {
        call->recent_receiver = receiver;
        call->recent_target = dispatch_select(escape, receiver, &call->selector);
    }
    return call->recent_target;
}

/* `needed` is the class that must be in use for the call to get there. */
static void enter(struct solver *solver, const struct step *step, struct escape_method *method,
                  struct escape_class *needed)
{
    if (method == NULL)
        solver_fail(solver, step, CAUSE_UNKNOWN_CALLEE);
    else if (hierarchy_is_dormant(solver->escape, step->summary->key.method->class, needed))
        invalidate_when_woken(solver, step, &needed->waiters);
    else
        instantiate_call(solver, step, method);
}

/* In the body that all calls of one virtual method share. One target at a time, since the first may fail. */
static void enter_next_target(struct solver *solver, const struct step *step)
{
    struct dispatch *dispatch = step->operation->call->dispatch;
    if (dispatch->failure != CAUSE_NONE) {
        solver_fail(solver, step, dispatch->failure);
    } else if (step->targets_entered == utarray_len(&dispatch->targets)) {
        invalidate_when_woken(solver, step, &dispatch->waiters);
    } else {
        struct step entry = *step, rest = *step;
        if (solver->witness != NULL && !witness_allows_target(solver, &entry))
            return;
        rest.targets_entered++;
        solver_add_step(solver, &rest);
        instantiate_call(solver, &entry, dispatch_target(dispatch, step->targets_entered, solver->witness != NULL));
    }
}

/* The exact class of the fact's value, if that is the receiver of a virtual call. */
static struct escape_class *class_of_receiver(const struct step *step)
{
    const struct operation *pass = step->operation;
    return pass->kind == DO_PASS && pass->index == 0 && pass->call->kind == CALL_VIRTUAL ? step->fact->shape->key.class
                                                                                         : NULL;
}

/* As for the HashMap or LinkedHashMap inside a HashSet. */
static bool share_jdk_method(struct escape *escape, struct body_call *call, const struct class_set *receivers)
{
    const struct escape_method *first = calls_select(escape, call, receivers->classes[0]);
    for (unsigned i = 1; i < receivers->count; i++)
        if (calls_select(escape, call, receivers->classes[i]) != first)
            return false;
    return first != NULL && first->class->file->origin == CLASSFILE_JDK;
}

/* Without a run, if the receiver has one of a few classes: enters each one's method. */
static bool follow_few_classes(struct solver *solver, const struct step *step)
{
    struct escape *escape = solver->escape;
    struct body_call *call = step->operation->call;
    struct class_set receivers = {0};
    if (escape->world.is_running || !origins_of_receiver(escape, step->summary->key, call->arguments[0], &receivers))
        return false;
    struct step entry = *step;
    if (solver->witness != NULL && receivers.count > 1 && !share_jdk_method(escape, call, &receivers)) {
        const struct escape_field *field = stores_field_of_value(escape, step->summary->key.method, call->arguments[0]);
        if (!witness_allows_class(solver, &entry,
                                  (struct guess){field == NULL ? call->dispatch : NULL, field, receivers.count}))
            return true;
    }
    for (unsigned i = 0; i < receivers.count; i++) {
        if (!hierarchy_may_cast(receivers.classes[i], call->selector.class))
            continue;
        struct escape_method *method = calls_select(escape, call, receivers.classes[i]);
        if (method == NULL)
            solver_fail(solver, &entry, CAUSE_UNKNOWN_CALLEE);
        else
            instantiate_call_on(solver, &entry, method, receivers.classes[i]);
    }
    return true;
}

static void follow_virtual(struct solver *solver, const struct step *step)
{
    struct escape *escape = solver->escape;
    struct body_call *call = step->operation->call;
    struct escape_class *class = class_of_receiver(step);
    if (class == NULL && !origins_class(solver, step->summary, call, 0, &class))
        return;
    if (class == NULL) {
        if (call->dispatch == NULL)
            call->dispatch = dispatch_of(escape, step->summary->key.method->class, &call->selector);
        if (!follow_few_classes(solver, step))
            instantiate_call(solver, step, &call->dispatch->any_target);
    } else if (class != escape->null_class && hierarchy_may_cast(class, call->selector.class)) {
        enter(solver, step, calls_select(escape, call, class), class);
    }
}

void calls_follow(struct solver *solver, const struct step *step)
{
    struct escape *escape = solver->escape;
    const struct escape_method *from = step->summary->key.method;
    struct body_call *call = step->operation->call;
    if (escape->mode == ESCAPADE_ESCAPE_INTRA && strcmp(call->selector.name, "<init>") != 0) {
        solver_fail(solver, step, CAUSE_NOT_FOLLOWED);
    } else if (call->kind == CALL_HANDLE) {
        handles_follow(solver, step);
    } else if (call->kind == CALL_ANY_TARGET) {
        enter_next_target(solver, step);
    } else if (class_of_receiver(step) == NULL && calls_resolve(escape, from, call) != NULL) {
        enter(solver, step, call->method, call->method->class);
    } else if (call->kind == CALL_VIRTUAL) {
        follow_virtual(solver, step);
    } else if (hierarchy_find(escape, from->class, call->selector.class) == NULL) {
        invalidate_when_found(solver, step, call->selector.class);
    } else {
        solver_fail(solver, step, CAUSE_UNKNOWN_CALLEE);
    }
}
