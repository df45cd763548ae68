#include "experiments/hotspot/compile_log.h"

#include <stdlib.h>

#include "experiments/hotspot/log_tag.h"

/* What an id stands for. A later task may give it another meaning. */
struct identity {
    long id;
    const char *name, *descriptor; /* of a type */
    const struct log_method *method;
    UT_hash_handle hh;
};

struct retired {
    long id;
    UT_hash_handle hh;
};

struct compiled_method {
    const char *key;
    struct log_unit *units;
    UT_hash_handle hh;
};

struct compile_log {
    struct pool *pool;
    struct compiled_method *methods;
    struct identity *identities;
    struct retired *retired; /* the log lists these before the tasks */

    struct log_unit *unit;
    struct log_frame *frame;
    struct log_refusal call; /* the last one named */
    struct log_spot *late;   /* where the next method is inlined, once the unit has been parsed */
    unsigned late_depth;
    const char *chain_type; /* the subject of the list of places that is being read, innermost first */
    struct link {
        long bci;
        const struct log_method *method;
    } chain[LOG_MOST_DEPTH];
    size_t chain_length;
};

static bool is_same_method(const struct log_method *a, const struct log_method *b)
{
    return a != NULL && b != NULL && strcmp(a->name, b->name) == 0 && strcmp(a->class_name, b->class_name) == 0 &&
           strcmp(a->descriptor, b->descriptor) == 0;
}

bool log_refusal_is_for_rarity(const struct log_refusal *refusal)
{
    return strstr(refusal->reason, "executed") != NULL || strstr(refusal->reason, "frequency") != NULL ||
           strstr(refusal->reason, "not reached") != NULL;
}

struct log_spot *log_frame_spot(const struct log_frame *frame, long bci)
{
    struct log_spot *spot = frame != NULL ? frame->spots : NULL;
    while (spot != NULL && spot->bci != bci)
        spot = spot->next;
    return spot;
}

struct log_frame *log_spot_inlined(const struct log_spot *spot, const struct log_method *method)
{
    struct log_frame *frame = spot != NULL ? spot->inlined : NULL;
    while (frame != NULL && !is_same_method(frame->method, method))
        frame = frame->next;
    return frame;
}

static char *key_of(const struct log_method *method)
{
    return memory_format("%s %s %s", method->class_name, method->name, method->descriptor);
}

static struct compiled_method *find_compiled(const struct compile_log *log, const struct log_method *method)
{
    char *key = key_of(method);
    struct compiled_method *compiled;
    HASH_FIND_STR(log->methods, key, compiled);
    free(key);
    return compiled;
}

const struct log_unit *compile_log_units(const struct compile_log *log, const struct log_method *method)
{
    const struct compiled_method *compiled = find_compiled(log, method);
    return compiled != NULL ? compiled->units : NULL;
}

static struct identity *identity_of(struct compile_log *log, long id)
{
    struct identity *identity;
    HASH_FIND(hh, log->identities, &id, sizeof id, identity);
    if (identity == NULL) {
        identity = POOL_NEW(log->pool, struct identity, 1);
        *identity = (struct identity){.id = id, .name = "", .descriptor = ""};
        HASH_ADD(hh, log->identities, id, sizeof id, identity);
    }
    return identity;
}

static struct identity *named_by(struct compile_log *log, const char *line, const char *attribute)
{
    return identity_of(log, log_tag_number(line, attribute));
}

static char *replace(char *text, char from, char to)
{
    for (char *found = text; (found = strchr(found, from)) != NULL;)
        *found = to;
    return text;
}

static void read_type(struct compile_log *log, const char *line)
{
    struct identity *type = named_by(log, line, "id");
    type->name = log_tag_text(log->pool, line, "name");
    type->descriptor = log_tag_says(line, "name", "boolean") ? "Z"
                       : log_tag_says(line, "name", "long")  ? "J"
                                                             : pool_format(log->pool, "%c", type->name[0] & ~0x20);
}

static void read_class(struct compile_log *log, const char *line)
{
    struct identity *type = named_by(log, line, "id");
    type->name = replace(log_tag_text(log->pool, line, "name"), '/', '.');
    type->descriptor = replace(pool_format(log->pool, type->name[0] == '[' ? "%s" : "L%s;", type->name), '.', '/');
}

static void read_method(struct compile_log *log, const char *line)
{
    UT_string parameters;
    utstring_init(&parameters);
    char *end;
    for (const char *ids = log_tag_text(log->pool, line, "arguments");; ids = end) {
        long id = strtol(ids, &end, 10);
        if (end == ids)
            break;
        utstring_printf(&parameters, "%s", identity_of(log, id)->descriptor);
    }
    struct log_method *method = POOL_NEW(log->pool, struct log_method, 1);
    *method = (struct log_method){
        named_by(log, line, "holder")->name, log_tag_text(log->pool, line, "name"),
        pool_format(log->pool, "(%s)%s", utstring_body(&parameters), named_by(log, line, "return")->descriptor),
        log_tag_number(line, "bytes")};
    named_by(log, line, "id")->method = method;
    utstring_done(&parameters);
}

static void read_retirement(struct compile_log *log, const char *line)
{
    struct retired *retired = POOL_NEW(log->pool, struct retired, 1);
    retired->id = log_tag_number(line, "compile_id");
    HASH_ADD(hh, log->retired, id, sizeof retired->id, retired);
}

/* C1's tasks have a level. */
static void begin_task(struct compile_log *log, const char *line)
{
    long id = log_tag_number(line, "compile_id"), level = log_tag_number(line, "level");
    struct retired *retired;
    HASH_FIND(hh, log->retired, &id, sizeof id, retired);
    log->unit = retired == NULL && (level < 0 || level > 3) ? POOL_NEW(log->pool, struct log_unit, 1) : NULL;
    log->frame = NULL;
    log->late = NULL;
    if (log->unit != NULL)
        *log->unit = (struct log_unit){.id = id, .osr_bci = log_tag_number(line, "osr_bci")};
}

static bool comes_before(const struct log_unit *a, const struct log_unit *b)
{
    return (a->osr_bci < 0) != (b->osr_bci < 0) ? a->osr_bci < 0 : a->id > b->id;
}

static void end_task(struct compile_log *log, const char *line)
{
    struct log_unit *unit = log->unit;
    log->unit = NULL;
    if (unit->root == NULL || !log_tag_says(line, "success", "1"))
        return;
    struct compiled_method *compiled = find_compiled(log, unit->root->method);
    if (compiled == NULL) {
        char *key = key_of(unit->root->method);
        compiled = POOL_NEW(log->pool, struct compiled_method, 1);
        compiled->key = pool_string(log->pool, key, strlen(key));
        HASH_ADD_KEYPTR(hh, log->methods, compiled->key, strlen(key), compiled);
        free(key);
    }
    struct log_unit **link = &compiled->units;
    while (*link != NULL && comes_before(*link, unit))
        link = &(*link)->next;
    unit->next = *link;
    *link = unit;
}

static struct log_spot *require_spot(struct compile_log *log, struct log_frame *frame, long bci)
{
    struct log_spot *spot = log_frame_spot(frame, bci);
    if (spot == NULL) {
        spot = POOL_NEW(log->pool, struct log_spot, 1);
        *spot = (struct log_spot){.bci = bci, .next = frame->spots};
        frame->spots = spot;
    }
    return spot;
}

/* Where C2 has copied a block, the copies of a call share their frame. A second root is a second try. */
static void begin_parse(struct compile_log *log, const char *line)
{
    const struct log_method *method = named_by(log, line, "method")->method;
    struct log_frame *caller = log->frame;
    struct log_spot *spot = caller != NULL ? caller->current : log->late;
    unsigned depth = caller != NULL ? caller->depth + 1 : spot != NULL ? log->late_depth : 0;
    if (method == NULL || depth >= LOG_MOST_DEPTH || (caller != NULL && spot == NULL)) {
        log->unit = NULL;
        return;
    }
    struct log_frame *frame = log_spot_inlined(spot, method);
    if (frame == NULL) {
        struct log_frame **list = spot != NULL ? &spot->inlined : &log->unit->root;
        frame = POOL_NEW(log->pool, struct log_frame, 1);
        *frame = (struct log_frame){.method = method, .next = spot != NULL ? *list : NULL, .depth = depth};
        *list = frame;
    }
    frame->caller = caller;
    log->frame = frame;
    log->late = NULL;
}

static void end_parse(struct compile_log *log, __attribute__((unused)) const char *line)
{
    log->frame = log->frame != NULL ? log->frame->caller : NULL;
}

static void begin_chain(struct compile_log *log, const char *line)
{
    log->chain_type = named_by(log, line, "type")->name;
    log->chain_length = 0;
}

static void read_link(struct compile_log *log, const char *line)
{
    if (log->chain_length < LOG_MOST_DEPTH)
        log->chain[log->chain_length++] =
            (struct link){log_tag_number(line, "bci"), named_by(log, line, "method")->method};
}

/* A place that is in no frame gets a spot that nothing leads to. */
static struct log_spot *end_of_chain(struct compile_log *log)
{
    struct log_frame *frame = log->chain_length > 0 ? log->unit->root : NULL;
    for (size_t i = log->chain_length; i > 1; i--)
        frame = log_spot_inlined(log_frame_spot(frame, log->chain[i - 1].bci), log->chain[i - 2].method);
    return frame != NULL ? require_spot(log, frame, log->chain[0].bci) : POOL_NEW(log->pool, struct log_spot, 1);
}

static void end_late_inline(struct compile_log *log, __attribute__((unused)) const char *line)
{
    log->frame = NULL;
    log->late = end_of_chain(log);
    log->late_depth = (unsigned)log->chain_length;
    if (log->late->inlined == NULL)
        log->late->refusal.callee = NULL;
}

static void end_elimination(struct compile_log *log, __attribute__((unused)) const char *line)
{
    end_of_chain(log)->eliminated_type = log->chain_type;
}

static void end_concatenation(struct compile_log *log, __attribute__((unused)) const char *line)
{
    end_of_chain(log)->builds_string = true;
}

static void read_bailout(struct compile_log *log, __attribute__((unused)) const char *line)
{
    log->unit->gave_up_analysis = true;
}

static struct log_receiver read_receiver(struct compile_log *log, const char *line, const char *class,
                                         const char *count)
{
    bool is_known = log_tag_number(line, class) >= 0;
    return (struct log_receiver){is_known ? named_by(log, line, class)->name : NULL, log_tag_number(line, count)};
}

/* An intrinsic replaces the call of a native method, although C2 has just refused to inline that. A virtual one keeps
 * the call for the classes that override the method, and no refusal says so. */
static void read_intrinsic(struct compile_log *log, struct log_spot *spot, const char *line)
{
    spot->intrinsic = log_tag_text(log->pool, line, "id");
    if (log_tag_says(line, "virtual", "1")) {
        spot->refusal = log->call;
        spot->refusal.reason = "virtual call";
    } else if (spot->refusal.callee != NULL && strcmp(spot->refusal.reason, "native method") == 0) {
        spot->refusal.callee = NULL;
    }
}

static void read_about_instruction(struct compile_log *log, struct log_spot *spot, const char *line)
{
    if (log_tag_is(line, "call")) {
        spot->is_call = true;
        log->call = (struct log_refusal){named_by(log, line, "method")->method, .count = log_tag_number(line, "count"),
                                         .is_virtual = log_tag_says(line, "virtual", "1"),
                                         .receivers = {read_receiver(log, line, "receiver", "receiver_count"),
                                                       read_receiver(log, line, "receiver2", "receiver2_count")}};
    } else if (log_tag_is(line, "inline_fail")) {
        spot->refusal = log->call;
        spot->refusal.reason = log_tag_text(log->pool, line, "reason");
    } else if (log_tag_is(line, "intrinsic")) {
        read_intrinsic(log, spot, line);
    } else if (log_tag_is(line, "branch")) {
        spot->unused_sides = (log_tag_says(line, "taken", "0") ? SIDE_TAKEN : 0) |
                             (log_tag_says(line, "not_taken", "0") ? SIDE_NOT_TAKEN : 0);
    } else if (log_tag_is(line, "uncommon_trap")) {
        spot->cut_sides |= log_tag_says(line, "comment", "taken never")    ? SIDE_TAKEN
                           : log_tag_says(line, "comment", "taken always") ? SIDE_NOT_TAKEN
                           : log_tag_says(line, "comment", "cold")         ? SIDE_TAKEN | SIDE_NOT_TAKEN
                                                                           : 0;
    }
}

static void read_in_task(struct compile_log *log, const char *line)
{
    static const struct {
        const char *tag;
        void (*read)(struct compile_log *log, const char *line);
    } readers[] = {
        {"type", read_type},
        {"klass", read_class},
        {"method", read_method},
        {"parse", begin_parse},
        {"/parse", end_parse},
        {"jvms", read_link},
        {"late_inline", begin_chain},
        {"/late_inline", end_late_inline},
        {"eliminate_allocation", begin_chain},
        {"/eliminate_allocation", end_elimination},
        {"replace_string_concat", begin_chain},
        {"/replace_string_concat", end_concatenation},
        {"connectionGraph_bailout", read_bailout},
        {"task_done", end_task},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (log_tag_is(line, readers[i].tag)) {
            readers[i].read(log, line);
            return;
        }
    if (log->frame != NULL && log_tag_is(line, "bc"))
        log->frame->current = require_spot(log, log->frame, log_tag_number(line, "bci"));
    else if (log->frame != NULL && log->frame->current != NULL)
        read_about_instruction(log, log->frame->current, line);
}

struct compile_log *compile_log_read(FILE *file, enum log_span span, struct pool *pool)
{
    struct compile_log *log = POOL_NEW(pool, struct compile_log, 1);
    log->pool = pool;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) >= 0;)
        if (span == LOG_END_OF_RUN && log_tag_is(line, "make_not_entrant"))
            read_retirement(log, line);
        else if (log_tag_is(line, "task"))
            begin_task(log, line);
        else if (log->unit != NULL)
            read_in_task(log, line);
    free(line);
    return log;
}

void compile_log_free(struct compile_log *log)
{
    HASH_CLEAR(hh, log->methods);
    HASH_CLEAR(hh, log->identities);
    HASH_CLEAR(hh, log->retired);
}
