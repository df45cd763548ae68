#include "experiments/hotspot/wording.h"

#include "analysis/classfile/descriptor.h"
#include "experiments/hotspot/advice.h"
#include "experiments/report/format.h"

static const char reuse_array[] = "allocate the array once and reuse it, or keep the values in local variables";

/* A lambda's class is named after the class that holds it, and then by an address. */
static const char *name_class(const char *class_name)
{
    const char *address = strstr(class_name, ".0x"), *lambda = strstr(class_name, "$$Lambda");
    const char *plain =
        address == NULL
            ? class_name
            : text_prefix(class_name, (size_t)((lambda != NULL ? lambda + strlen("$$Lambda") : address) - class_name));
    return format_simple_name(plain);
}

static const char *name_method(const struct log_method *method)
{
    return text_format("%s.%s", name_class(method->class_name), method->name);
}

static const char *name_place(const struct finding *finding, struct place at)
{
    const struct flow *flow = bytecode_flow(finding->evidence->bytecode, at.frame->method);
    int line = flow != NULL ? code_line_at(flow->method->code, (uint32_t)at.bci) : 0;
    return line > 0 ? text_format("%s:%d", name_method(at.frame->method), line) : name_method(at.frame->method);
}

/* `own` holds if the user can change `culprit`. */
static const char *advise(const struct finding *finding, const struct log_method *culprit, const char *own)
{
    if (evidence_is_users(finding->evidence, culprit->class_name, culprit->name))
        return own;
    return finding->call_advice != NULL ? finding->call_advice : advice_on_argument(culprit);
}

static const char *advise_here(const struct finding *finding, const char *own)
{
    return advise(finding, finding->at.frame->method, own);
}

static const char *name_subject(const struct finding *finding)
{
    if (finding->holder == NULL)
        return "it";
    return text_format("the %s that holds it, from %s,",
                       finding->holder->type != NULL ? name_class(finding->holder->type) : "object",
                       name_place(finding, finding->holder->at));
}

static const char *advise_on_inlining(const struct log_refusal *refusal)
{
    static const struct {
        const char *words, *advice;
    } by_reason[] = {
        {"too big", "split the method until its hot part is within C2's limit (325 bytes of bytecode at a hot call, 35 "
                    "elsewhere), or pass and return plain values"},
        {"already compiled", "move the method's rare paths into methods of their own, so that its machine code stays "
                             "within -XX:InlineSmallCode, or pass and return plain values"},
        {"recursive", "turn the recursion into a loop, or pass and return plain values"},
        {"too deep", "shorten the chain of calls, or raise -XX:MaxInlineLevel"},
        {"Limit", "split the calling method, which has used up C2's budget for inlining"},
        {"Cutoff", "split the calling method, which has used up C2's budget for inlining"},
    };
    if (log_refusal_is_for_rarity(refusal))
        return "the call is rare: give it plain values, or a copy that is made on its path";
    for (size_t i = 0; i < COUNT_OF(by_reason); i++)
        if (strstr(refusal->reason, by_reason[i].words) != NULL)
            return by_reason[i].advice;
    return "pass and return plain values, or reuse the object";
}

static const char *list_receivers(const struct log_refusal *refusal)
{
    struct text_list names = {0};
    long rest = refusal->count;
    for (size_t i = 0; i < COUNT_OF(refusal->receivers) && refusal->receivers[i].class_name != NULL; i++) {
        text_add(&names, name_class(refusal->receivers[i].class_name));
        rest -= refusal->receivers[i].count;
    }
    return text_format("%s%s", text_join(names, ", "), rest > 0 ? " and others" : "");
}

/* `lead` ends with the callee. */
static struct obstacle of_refusal(const struct finding *finding, const char *lead, struct place call)
{
    const struct log_refusal *refusal = &log_frame_spot(call.frame, call.bci)->refusal;
    const char *place = name_place(finding, call);
    if (refusal->is_virtual && refusal->receivers[0].class_name != NULL)
        return (struct obstacle){
            "many receivers",
            text_format("%s, whose call at %s has many receivers (%s), so C2 cannot inline it", lead, place,
                        list_receivers(refusal)),
            advise(finding, call.frame->method,
                   "let this call see at most two classes, as by a switch or a copy of the calling code "
                   "for each, or pass and return plain values")};
    /* A rare call is the caller's to change, and any other the callee's. */
    const struct log_method *culprit = log_refusal_is_for_rarity(refusal) ? call.frame->method : refusal->callee;
    bool is_for_size = strstr(refusal->reason, "too big") != NULL;
    return (struct obstacle){
        "not inlined",
        text_format("%s, which C2 did not inline at %s: %s%s", lead, place, refusal->reason,
                    is_for_size ? text_format(" (%ld bytes)", refusal->callee->bytecode_bytes) : ""),
        advise(finding, culprit, advise_on_inlining(refusal))};
}

static struct obstacle of_leaving(const struct finding *finding, const char *how)
{
    const char *lead = text_format("%s is %s %s", name_subject(finding), how, name_method(finding->root));
    const struct log_spot *spot = log_frame_spot(finding->call.frame, finding->call.bci);
    if (spot != NULL && spot->refusal.callee != NULL)
        return of_refusal(finding, lead, finding->call);
    if (spot != NULL || finding->caller == NULL)
        return (struct obstacle){"not inlined",
                                 text_format("%s, which was not inlined; the log does not say why", lead),
                                 advise(finding, finding->root, "return plain values, or reuse the object")};
    return (struct obstacle){
        "not compiled",
        text_format("%s, and its call in %s does not run in C2's code", lead, name_method(finding->caller)),
        advise(finding, finding->caller, "move the loop's body into a small method of its own, which gets hot sooner")};
}

static struct obstacle of_merge(const struct finding *finding, const char *subject, const char *place)
{
    bool is_box = finding->holder == NULL && type_unwrapped(text_replace(finding->type, '.', '/')) != TYPE_REFERENCE;
    return (struct obstacle){
        "merge", text_format("%s is merged with another object or null where branches meet, at %s", subject, place),
        is_box ? "keep the value primitive: boxing chooses between a cached box and a new one"
               : advise_here(finding,
                             "choose between plain values in the branches, and create the object once after them")};
}

static struct obstacle of_hazard(const struct finding *finding)
{
    const char *subject = name_subject(finding), *place = name_place(finding, finding->at);
    switch (finding->hazard) {
    case HAZARD_THROWN:
        return (struct obstacle){
            "thrown", text_format("%s is thrown at %s", subject, place),
            advise_here(finding, "return a value instead, or throw one exception that is made in advance")};
    case HAZARD_PUBLISHED:
    case HAZARD_STORED_OUTSIDE:
        return (struct obstacle){
            "stored",
            text_format("%s may be stored in %s at %s, and C2 gives up on all paths if one escapes", subject,
                        finding->hazard == HAZARD_PUBLISHED ? "a static field"
                                                            : "an object from outside the compiled code",
                        place),
            advise_here(finding, "store a copy that is made on that path, or plain values")};
    case HAZARD_ARRAY_OF_ARRAYS:
        return (struct obstacle){
            "array of arrays",
            text_format(
                "%s is part of an array of arrays at %s, which C2 leaves to the machine unless it has at most %d parts",
                subject, place, MOST_EXPANDED_ARRAYS),
            advise_here(finding, "allocate it once and reuse it")};
    case HAZARD_LONG_ARRAY:
        return (struct obstacle){"long array",
                                 text_format("%s has a length above %d, C2's limit", subject, LONGEST_REMOVED_ARRAY),
                                 advise_here(finding, reuse_array)};
    case HAZARD_VARIABLE_LENGTH:
    case HAZARD_LENGTH_FROM_CALLER:
        return (struct obstacle){"variable length",
                                 text_format("%s has a variable length at %s, and C2 needs a constant", subject, place),
                                 advise_here(finding, reuse_array)};
    case HAZARD_PASSED:
    case HAZARD_PASSED_RARELY:
        return of_refusal(finding,
                          text_format("%s is passed to %s", subject,
                                      name_method(log_frame_spot(finding->at.frame, finding->at.bci)->refusal.callee)),
                          finding->at);
    case HAZARD_RETURNED:
        return of_leaving(finding, "returned from");
    case HAZARD_STORED_FOR_CALLER:
        return of_leaving(finding, "stored in an object that was passed to");
    case HAZARD_IDENTITY:
        return (struct obstacle){"identity", text_format("%s has its identity hash taken at %s", subject, place),
                                 "give its class a hashCode method"};
    case HAZARD_LOOP:
        return (struct obstacle){
            "carried round a loop",
            text_format("%s is carried round the loop at %s, in a variable that holds another object in another round",
                        subject, place),
            advise_here(finding, "carry plain values round the loop, or change one object in place")};
    case HAZARD_MERGE:
        return of_merge(finding, subject, place);
    case HAZARD_VARIABLE_INDEX:
        return (struct obstacle){
            "variable index",
            text_format("%s is accessed at a variable index at %s, and C2 needs constants", subject, place),
            advise_here(finding, finding->call_advice != NULL ? finding->call_advice : reuse_array)};
    case HAZARD_SHARED_FIELD:
        return (struct obstacle){
            "merge",
            text_format("%s is merged with another object or null in a field or element that is read at %s", subject,
                        place),
            advise_here(finding, "assign that field once, or keep the object in a local variable")};
    case HAZARD_RAW_ACCESS:
        return (struct obstacle){
            "raw access",
            text_format("%s is accessed as memory, and not by element, by an intrinsic at %s", subject, place),
            advise_here(finding, reuse_array)};
    case HAZARD_COUNT:
        break;
    }
    return wording_of_unknown();
}

struct obstacle wording_of_hazard(const struct finding *finding)
{
    struct obstacle obstacle = of_hazard(finding);
    if (finding->is_on_unused_path)
        obstacle.text = text_format("%s (on a path that C2 compiled though it may never run)", obstacle.text);
    return obstacle;
}

struct obstacle wording_of_sizes(double least_size, double most_size)
{
    return (struct obstacle){"variable length",
                             text_format("it has a variable length, with sizes from %s to %s, and C2 needs a constant",
                                         format_bytes(least_size), format_bytes(most_size)),
                             "reuse one array or builder that is large enough"};
}

struct obstacle wording_of_long_array(double size)
{
    return (struct obstacle){
        "long array",
        text_format("it has a length above %d, C2's limit, and takes %s", LONGEST_REMOVED_ARRAY, format_bytes(size)),
        reuse_array};
}

struct obstacle wording_of_built_string(void)
{
    return (struct obstacle){
        "variable length",
        "C2 removed the builder, but the text's array has a variable length, and C2 needs a constant",
        "work with the parts without joining them, or reuse one builder without making a string"};
}

struct obstacle wording_of_stack_trace(void)
{
    return (struct obstacle){"stack trace", "the machine allocates it for an exception's stack trace",
                             "test for the case before the call that throws, or make the exception without a trace"};
}

struct obstacle wording_of_native(const struct log_method *method)
{
    return (struct obstacle){"native", text_format("the native method %s allocates it", name_method(method)),
                             "call it less often, or keep its result"};
}

struct obstacle wording_of_uncompiled(const struct log_method *method, bool is_removed_once_compiled)
{
    return (struct obstacle){"not compiled",
                             text_format(is_removed_once_compiled
                                             ? "C2 removes it, but some calls of %s run outside that code"
                                             : "C2 has not compiled this part of %s, and only C2 removes objects",
                                         name_method(method)),
                             "move the hot code into a small method of its own: C2 takes only hot methods, and none "
                             "above 8000 bytes of bytecode"};
}

struct obstacle wording_of_bailout(const struct log_method *method)
{
    return (struct obstacle){"analysis abandoned",
                             text_format("C2 gave up its escape analysis of %s", name_method(method)),
                             "split that method"};
}

struct obstacle wording_of_unknown(void)
{
    return (struct obstacle){"unknown", "unknown: HotSpot's log and the bytecode show no obstacle", NULL};
}
