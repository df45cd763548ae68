#include "analysis/escape/calls.h"

#include <string.h>

#include "analysis/escape/origins.h"

static bool may_enter_now(const struct escape *escape, const struct escape_method *method)
{
    return escape->effort < escape->effort_limit && body_is_affordable(escape, method);
}

static void enter(struct escape *escape, const struct step *step, struct escape_method *method)
{
    if (!may_enter_now(escape, method)) {
        summary_postpone(escape, step);
        return;
    }
    const struct fact *fact = step->fact;
    uint32_t value = fact->direction == FORWARD ? FIRST_PARAMETER + step->operation->index : RETURNED_VALUE;
    const struct body *body = body_of(escape, method);
    /* A static method for an instance call, or the reverse: the call throws. */
    if (body != NULL && body->parameter_count != step->operation->call->argument_count)
        return;
    if (body != NULL && body->values[value].as_source == NULL && body->values[value].as_target == NULL)
        return;
    bool is_new;
    struct summary *callee = summary_of(escape, (struct summary_key){method, fact->shape, .value = value}, &is_new);
    if (is_new)
        summary_add(escape, &(struct step){.summary = callee}, value, fact->direction, fact->shape);
    summary_use(escape, step, callee);
}

struct escape_method *calls_resolve(struct escape *escape, const struct escape_method *from, struct body_call *call)
{
    if (call->method != NULL || call->kind == CALL_VIRTUAL)
        return call->method;
    struct escape_class *class = hierarchy_find(escape, from->class, call->selector.class);
    if (class == NULL)
        return NULL;
    /* A call of a superclass's method starts looking at the direct superclass (JVMS 6.5). */
    bool is_super_call = call->kind == CALL_SPECIAL && call->selector.name[0] != '<' && class != from->class &&
                         class->file != NULL && !(class->file->access & ACC_INTERFACE) &&
                         hierarchy_supertype(from->class, class->name) != NULL && from->class->super != NULL;
    call->method = dispatch_resolve(escape, is_super_call ? from->class->super : class, &call->selector);
    return call->method;
}

static void follow_direct(struct escape *escape, const struct step *step)
{
    const struct escape_method *from = step->summary->key.method;
    struct body_call *call = step->operation->call;
    struct escape_method *method = calls_resolve(escape, from, call);
    if (method == NULL && hierarchy_find(escape, from->class, call->selector.class) == NULL)
        summary_miss_class(escape, step, call->selector.class);
    else if (method == NULL)
        summary_fail(step, CAUSE_UNKNOWN_CALLEE);
    else if (hierarchy_is_dormant(escape, method->class))
        summary_wait(escape, step, &method->class->waiters);
    else
        enter(escape, step, method);
}

/* A proof for something that the object holds may not know the receiver's class. It must enter this target too, or it
 * could keep its object in a younger frame than the holder's. So the class is made live when the pass is over. */
static void foresee(struct escape *escape, struct escape_class *receiver)
{
    if (receiver->is_live || receiver->is_foreseen || hierarchy_is_array(receiver) ||
        escape->world.setting == ESCAPE_STANDALONE)
        return;
    receiver->is_foreseen = true;
    receiver->next_foreseen = escape->foreseen;
    escape->foreseen = receiver;
}

static void follow_on_class(struct escape *escape, const struct step *step, struct escape_class *receiver)
{
    struct body_call *call = step->operation->call;
    if (!hierarchy_may_cast(receiver, call->selector.class))
        return;
    if (hierarchy_is_dormant(escape, receiver)) {
        summary_wait(escape, step, &receiver->waiters);
        return;
    }
    if (call->recent_receiver != receiver) {
        call->recent_receiver = receiver;
        call->recent_target = dispatch_select(escape, receiver, &call->selector);
    }
    if (call->recent_target == NULL)
        summary_fail(step, CAUSE_UNKNOWN_CALLEE);
    else
        enter(escape, step, call->recent_target);
}

static void follow_dispatch(struct escape *escape, const struct step *step)
{
    struct body_call *call = step->operation->call;
    if (call->dispatch == NULL)
        call->dispatch = dispatch_of(escape, step->summary->key.method->class, &call->selector);
    struct dispatch *dispatch = call->dispatch;
    if (dispatch->failure != CAUSE_NONE) {
        summary_fail(step, dispatch->failure);
        return;
    }
    struct step again = *step, rest = *step;
    if (step->resumed == NULL) {
        again.followed = rest.resumed = dispatch->targets;
        summary_wait(escape, &again, &dispatch->waiters);
    }
    for (; rest.resumed != step->followed && !summary_has_failed(step->summary); rest.resumed = rest.resumed->next) {
        const struct target *target = rest.resumed;
        if (!may_enter_now(escape, target->method)) {
            summary_postpone(escape, &rest);
            return;
        }
        enter(escape, step, target->method);
    }
}

static void follow_virtual(struct escape *escape, const struct step *step)
{
    struct body_call *call = step->operation->call;
    bool is_receiver = step->operation->kind == DO_PASS && step->operation->index == 0;
    struct escape_class *class = is_receiver ? step->fact->shape->key.class : NULL;
    if (class != NULL) {
        foresee(escape, class);
    } else if (!call->is_receiver_sought) {
        call->is_receiver_sought = true;
        call->receiver = origins_class(escape, step->summary->key.method, call->arguments[0]);
    }
    if (class != NULL || call->receiver != NULL)
        follow_on_class(escape, step, class != NULL ? class : call->receiver);
    else
        follow_dispatch(escape, step);
}

/* Most of these are signature-polymorphic, and no method has their descriptor. */
static bool is_on_handle(const struct body_call *call)
{
    const char *class_name = call->selector.class->text;
    return strcmp(class_name, "java/lang/invoke/MethodHandle") == 0 ||
           strcmp(class_name, "java/lang/invoke/VarHandle") == 0;
}

void calls_follow(struct escape *escape, const struct step *step)
{
    const struct body_call *call = step->operation->call;
    if (escape->mode == ESCAPADE_ESCAPE_INTRA && strcmp(call->selector.name, "<init>") != 0)
        summary_fail(step, CAUSE_NOT_FOLLOWED);
    else if (is_on_handle(call))
        summary_fail(step, CAUSE_DYNAMIC_CALL);
    else if (call->kind == CALL_VIRTUAL)
        follow_virtual(escape, step);
    else
        follow_direct(escape, step);
}
