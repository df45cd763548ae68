/* Shows the machine's classes to the analysis. The three built-in loaders share one namespace, the class path, in which
 * the analysis can read ahead. Of any other loader it sees only what has been loaded. */
#include "vm/policy/decide/proof.h"

#include <string.h>

#include "analysis/classpath/classpath.h"
#include "analysis/escape/escape.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/boot_path.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/placer.h"
#include "vm/ground/group.h"
#include "vm/ground/object.h"
#include "vm/policy/decide/explain.h"

enum { BUILT_IN_LOADERS = 3 };

struct call_site {
    const struct method *caller;
    uint32_t bci;
};

struct prover {
    struct vm *vm;
    struct class_subscriber subscriber;
    struct escape *escape;
    const struct loader *built_in[BUILT_IN_LOADERS];
    unsigned built_in_count;
    struct classpath *path; /* opened when a class is first read ahead */
    UT_array read_ahead;    /* of struct classfile * */
    UT_array unannounced;   /* of struct class *: those that began to initialize before the first question */
    UT_array foreign_sites; /* of struct call_site: those that the class library has linked */
    bool has_been_asked;
    bool is_misled; /* a class differs from the one of its name that the analysis has seen */
};

static bool is_built_in(struct prover *prover, const struct loader *loader)
{
    for (unsigned i = 0; i < prover->built_in_count; i++)
        if (prover->built_in[i] == loader)
            return true;
    if (prover->built_in_count == BUILT_IN_LOADERS || !loader_is_built_in(loader))
        return false;
    prover->built_in[prover->built_in_count++] = loader;
    return true;
}

static void void_all(struct vm *vm)
{
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next)
        if (site->root.rule != RULE_HEAP)
            context_void(vm, &site->root);
}

static struct escape_class *introduce(struct prover *prover, const struct class *class)
{
    if (class->kind == CLASS_ARRAY)
        return escape_array_class(prover->escape, class->name);
    if (!is_built_in(prover, class->loader))
        return escape_define(prover->escape, class->file, class->loader);
    if (class->is_hidden)
        return escape_define(prover->escape, class->file, NULL);
    struct escape_class *shared = escape_share(prover->escape, class->file);
    if (!prover->is_misled && !escape_is_same_file(escape_class_file(shared), class->file)) {
        prover->is_misled = true;
        void_all(prover->vm);
    }
    return shared;
}

static struct escape_class *seen_as(struct prover *prover, struct class *class);

static bool find_place(struct prover *prover, const struct method *method, uint32_t bci, struct escape_place *place)
{
    if (method->info == NULL || method->info->code == NULL)
        return false;
    *place = (struct escape_place){seen_as(prover, method->class),
                                   (unsigned)(method->info - method->class->file->methods), bci};
    return !prover->is_misled;
}

static struct escape_class *seen_as(struct prover *prover, struct class *class)
{
    if (class->analysed != NULL)
        return class->analysed;
    class->analysed = introduce(prover, class);
    if (class->file != NULL && escape_class_file(class->analysed) == class->file)
        escape_set_twin(class->analysed, class->methods);
    struct escape_place place;
    if (class->call_site_method != NULL && find_place(prover, class->call_site_method, class->call_site_bci, &place))
        escape_set_call_site(prover->escape, class->analysed, place);
    return class->analysed;
}

static void open_class_path(struct prover *prover)
{
    const struct escapade_vm_options *options = &prover->vm->options;
    prover->path = classpath_create(prover->vm->jdk);
    boot_path_share(prover->vm, prover->path);
    const char *list = options->is_jar ? options->main : options->class_path;
    classpath_append(prover->path, list != NULL ? list : "");
}

static const struct classfile *load(void *context, const char *name)
{
    struct prover *prover = context;
    for (unsigned i = 0; i < prover->built_in_count; i++) {
        const struct class *class = class_find_loaded(prover->vm, prover->built_in[i], name);
        if (class != NULL)
            return class->file;
    }
    if (prover->path == NULL)
        open_class_path(prover);
    struct escapade_error error;
    struct classfile *file = classpath_load(prover->path, name, &error);
    if (file != NULL)
        utarray_push_back(&prover->read_ahead, &file);
    return file;
}

static struct escape_class *find_in(void *context, const void *loader, const char *name)
{
    struct prover *prover = context;
    struct class *class = class_find_loaded(prover->vm, loader, name);
    return class != NULL ? seen_as(prover, class) : NULL;
}

static const struct flow *flow_of(void *methods, unsigned index)
{
    struct escapade_error error;
    return method_flow((struct method *)methods + index, &error);
}

/* Many runs never ask, and until one does there is no proof that a class could void. */
static void announce_earlier_classes(struct prover *prover)
{
    prover->has_been_asked = true;
    for (struct class **class = NULL; (class = utarray_next(&prover->unannounced, class)) != NULL;)
        escape_make_live(prover->escape, seen_as(prover, *class));
}

static bool find_position(struct prover *prover, struct position at, struct escape_place *place)
{
    const struct method *method = frame_method(prover->vm, at.frame);
    return method->code->has_bytecode && find_place(prover, method, code_bci_at(method->code, at.pc), place);
}

/* The question itself may have shown that the analysis was misled. */
static struct summary *answer(struct prover *prover, struct summary *proof, uint64_t start_ns)
{
    prover->vm->placer->analysis_ns += vm_now_ns() - start_ns;
    return prover->is_misled ? NULL : proof;
}

struct summary *proof_at_site(struct vm *vm, const struct site *site)
{
    struct prover *prover = vm->prover;
    uint64_t start_ns = vm_now_ns();
    if (!prover->has_been_asked)
        announce_earlier_classes(prover);
    struct escape_class *made = seen_as(prover, site->class);
    struct escape_place place;
    bool is_seen = find_place(prover, site->method, site->key.bci, &place);
    return answer(prover, is_seen ? escape_at_site(prover->escape, place, made) : NULL, start_ns);
}

struct summary *proof_in_caller(struct vm *vm, struct summary *callee, struct position call)
{
    struct prover *prover = vm->prover;
    uint64_t start_ns = vm_now_ns();
    struct escape_place place;
    bool is_seen = find_position(prover, call, &place);
    return answer(prover, is_seen ? escape_in_caller(prover->escape, callee, place) : NULL, start_ns);
}

struct summary *proof_given_class(struct vm *vm, const struct summary *proof, struct class *class)
{
    struct prover *prover = vm->prover;
    uint64_t start_ns = vm_now_ns();
    struct escape_class *given = class != NULL ? seen_as(prover, class) : NULL;
    return answer(prover, escape_given_class(prover->escape, proof, given), start_ns);
}

void proof_renew(struct vm *vm, struct summary *proof)
{
    uint64_t start_ns = vm_now_ns();
    escape_renew(vm->prover->escape, proof);
    vm->placer->analysis_ns += vm_now_ns() - start_ns;
}

struct escape_hint proof_hint(struct vm *vm, struct position at)
{
    struct escape_place place;
    return find_position(vm->prover, at, &place) ? escape_hint(vm->prover->escape, place)
                                                 : (struct escape_hint){.holder_slot = -1};
}

const struct escapade_verdict *proof_explain(struct vm *vm, struct context *context)
{
    if (context->proof == NULL ||
        (context->verdict != NULL && context->verdict->placement == escape_placement(context->proof)))
        return context->verdict;
    /* Of the contexts of one frame, only the last knows all the classes. */
    struct summary **chain = memory_zeroed(context->depth + 1, sizeof *chain);
    for (const struct context *link = context; link != NULL; link = link->parent)
        chain[link->depth] = chain[link->depth] != NULL ? chain[link->depth] : link->proof;
    struct escapade_verdict *verdict = POOL_NEW(&vm->placer->pool, struct escapade_verdict, 1);
    *verdict = escape_explain(vm->prover->escape, chain, context->depth + 1, &vm->placer->pool);
    free(chain);
    return context->verdict = verdict;
}

static void take_voided(struct prover *prover, uint64_t start_ns)
{
    for (struct summary *proof; (proof = escape_take_voided(prover->escape)) != NULL;)
        for (struct context *context = *escape_client(proof); context != NULL; context = context->next_of_proof)
            context_void(prover->vm, context);
    prover->vm->placer->analysis_ns += vm_now_ns() - start_ns;
}

static void class_named(struct vm *vm, const struct class *class)
{
    struct prover *prover = vm->prover;
    if (class->is_hidden || !prover->has_been_asked)
        return;
    uint64_t start_ns = vm_now_ns();
    escape_announce(prover->escape, class->name);
    take_voided(prover, start_ns);
}

static void class_initializing(struct vm *vm, struct class *class)
{
    struct prover *prover = vm->prover;
    if (class->file == NULL)
        return;
    if (!prover->has_been_asked) {
        utarray_push_back(&prover->unannounced, &class);
        return;
    }
    uint64_t start_ns = vm_now_ns();
    escape_make_live(prover->escape, seen_as(prover, class));
    take_voided(prover, start_ns);
}

/* Reasons outlive the summaries, so they are put into words first. */
static void drop_proofs(struct vm *vm)
{
    void_all(vm);
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next) {
        explain_site(vm, site, &(struct escapade_site_stats){0});
        for (struct context *context = &site->root; context != NULL; context = context->next_in_site)
            context->proof = NULL;
    }
    escape_drop_summaries(vm->prover->escape);
}

static void announce_foreign(struct prover *prover, struct call_site site)
{
    uint64_t start_ns = vm_now_ns();
    struct escape_place place;
    if (find_place(prover, site.caller, site.bci, &place) && !escape_link_foreign(prover->escape, place))
        drop_proofs(prover->vm);
    prover->vm->placer->analysis_ns += vm_now_ns() - start_ns;
}

static void call_site_linked(struct vm *vm, struct method *caller, uint32_t bci)
{
    if (invoke_linkage_of(vm, caller, bci)->is_direct)
        return;
    struct call_site site = {caller, bci};
    utarray_push_back(&vm->prover->foreign_sites, &site);
    announce_foreign(vm->prover, site);
}

static void start_analysis(struct prover *prover)
{
    bool is_intra = prover->vm->options.escape == ESCAPADE_ESCAPE_INTRA;
    struct escape_world world = {
        .is_running = true, .context = prover, .load = load, .find_in = find_in, .flow_of = flow_of};
    prover->escape = escape_create(&world, is_intra ? ESCAPADE_ESCAPE_INTRA : ESCAPADE_ESCAPE_INTER);
}

static void end_analysis(struct prover *prover)
{
    escape_destroy(prover->escape);
    for (struct classfile **file = NULL; (file = utarray_next(&prover->read_ahead, file)) != NULL;)
        classfile_free(*file);
    utarray_clear(&prover->read_ahead);
}

static void freeing_classes(struct vm *vm)
{
    UT_array *list = &vm->prover->foreign_sites;
    struct call_site *sites = utarray_front(list);
    unsigned kept = 0;
    for (unsigned i = 0; i < utarray_len(list); i++)
        if (!class_is_doomed(sites[i].caller->class))
            sites[kept++] = sites[i];
    utarray_resize(list, kept);
}

/* The analysis takes nothing back, so a new one is shown the classes that are left. */
static void classes_freed(struct vm *vm)
{
    struct prover *prover = vm->prover;
    end_analysis(prover);
    start_analysis(prover);
    prover->has_been_asked = false;
    utarray_clear(&prover->unannounced);
    for (struct class *class = classes_first(vm); class != NULL; class = class->next_loaded) {
        class->analysed = NULL;
        if (class->state >= CLASS_INITIALIZING && !class_is_unloaded(class))
            class_initializing(vm, class);
    }
    for (const struct call_site *site = NULL; (site = utarray_next(&prover->foreign_sites, site)) != NULL;)
        announce_foreign(prover, *site);
}

void proof_create(struct vm *vm)
{
    if (vm->options.escape == ESCAPADE_ESCAPE_OFF || vm_has_user_policy(vm))
        return;
    struct prover *prover = vm->prover = memory_zeroed(1, sizeof *prover);
    prover->vm = vm;
    prover->subscriber = (struct class_subscriber){class_named,     class_initializing, call_site_linked,
                                                   freeing_classes, classes_freed,      vm->class_subscribers};
    vm->class_subscribers = &prover->subscriber;
    start_analysis(prover);
    utarray_init(&prover->foreign_sites, &(UT_icd){.sz = sizeof(struct call_site)});
    utarray_init(&prover->read_ahead, &ut_ptr_icd);
    utarray_init(&prover->unannounced, &ut_ptr_icd);
}

void proof_destroy(struct vm *vm)
{
    struct prover *prover = vm->prover;
    if (prover == NULL)
        return;
    end_analysis(prover);
    utarray_done(&prover->foreign_sites);
    utarray_done(&prover->read_ahead);
    utarray_done(&prover->unannounced);
    if (prover->path != NULL)
        classpath_free(prover->path);
    free(prover);
    vm->prover = NULL;
}
