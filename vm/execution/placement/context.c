#include "analysis/escape/escape.h"
#include "vm/execution/placement/policy.h"
#include "vm/execution/placement/quick.h"
#include "vm/ground/group.h"

enum { MOST_CONTEXTS_OF_A_SITE = 1 << 14 };

struct edge {
    const struct context *parent;
    uintptr_t key;
    struct context *child; /* NULL after a void */
    struct edge *next_in_bucket, *next_of_parent;
};

static void next_edition(struct context *context)
{
    context->edition = (context->edition + 1) % EDITIONS;
    context->has_reused_editions |= context->edition == 0;
}

void context_set_rule(struct context *context, enum rule rule)
{
    context->rule = rule;
    context->wait = 0;
    if (rule == RULE_DEEPER)
        context->step = context->is_visible;
    next_edition(context);
}

void context_set_heap(struct context *context, enum cause cause, enum fallback fallback)
{
    context_set_rule(context, RULE_HEAP);
    context->cause = cause;
    context->fallback = fallback;
}

bool context_may_branch(const struct context *context)
{
    const struct site *site = context->site;
    return site->history.context_count < MOST_CONTEXTS_OF_A_SITE && !groups_lack_room(site->class->group->vm);
}

/* The root stands in for the children: no edge has its key. */
static void clear(struct context *context)
{
    context_set_rule(context, RULE_WAIT);
    for (unsigned i = 0; i < RECENT_CHILDREN; i++)
        context->recent_children[i] = space_offset_of(&context->site->root);
}

void context_start_root(struct site *site)
{
    site->root.site = site;
    site->root.key = KEY_OF_A_ROOT;
    site->root.is_visible = site->method != NULL && site->method->code != NULL && site->method->code->is_visible;
    clear(&site->root);
}

static struct context *context_new(struct vm *vm, struct context *parent, uintptr_t key)
{
    struct context *context = vm->placer->spare_contexts;
    if (context != NULL)
        vm->placer->spare_contexts = context->next_in_site;
    else
        context = vm_new_aligned_metadata(vm, sizeof *context);
    struct site *site = parent->site;
    *context = (struct context){.key = key,
                                .site = site,
                                .parent = parent,
                                .depth = key == KEY_OF_A_RESTART ? 0 : parent->depth + (parent->rule == RULE_DEEPER),
                                .next_in_site = site->root.next_in_site};
    clear(context);
    site->root.next_in_site = context;
    site->history.context_count++;
    return context;
}

/* It keeps what the eviction of an object that it has placed will ask for. */
static void empty(struct context *context)
{
    struct context *root = &context->site->root;
    *context = (struct context){.key = context->key,
                                .edition = context->edition,
                                .site = context->site,
                                .parent = context != root ? root : NULL,
                                .inquiry = context->inquiry,
                                .has_reused_editions = context->has_reused_editions,
                                .has_guessed = context->has_guessed,
                                .is_visible = context->is_visible};
    clear(context);
}

void contexts_restart(struct vm *vm, struct site *site)
{
    struct context *context = site->root.next_in_site;
    empty(&site->root);
    for (struct context *next; context != NULL; context = next) {
        struct context **list = context->is_in_use ? &site->root.next_in_site : &vm->placer->spare_contexts;
        next = context->next_in_site;
        empty(context);
        context->next_in_site = *list;
        *list = context;
    }
}

void context_set_proof(struct context *context, struct summary *proof)
{
    context->proof = proof;
    if (proof != NULL) {
        context->next_of_proof = *escape_client(proof);
        *escape_client(proof) = context;
    }
}

static struct context *end_of_new_edge(struct vm *vm, struct context *parent, uintptr_t key, struct position here)
{
    const struct policy *policy = vm->placer->policy;
    bool is_entry = frame_is_entry(here.frame);
    struct summary *proof = policy->follow_edge != NULL && !is_entry ? policy->follow_edge(vm, parent, here) : NULL;
    struct context *child = proof != NULL ? *escape_client(proof) : NULL;
    while (child != NULL && (child->site != parent->site || child->key != key))
        child = child->next_of_proof;
    if (child != NULL)
        return child;
    child = context_new(vm, parent, key);
    child->is_visible = key == KEY_OF_A_RESTART ? parent->site->root.is_visible : frame_is_visible(vm, here.frame);
    context_set_proof(child, proof);
    if (is_entry)
        context_set_heap(child, CAUSE_CALLED_FROM_NATIVE, FALLBACK_NONE);
    return child;
}

/* Only the chains' order depends on addresses. */
static struct edge **bucket_of(const struct vm *vm, const struct context *parent, uintptr_t key)
{
    uint64_t hash = (key + space_offset_of(parent)) * UINT64_C(0x9e3779b97f4a7c15);
    return &vm->placer->buckets[hash >> 32 & (EDGE_BUCKETS - 1)];
}

static struct edge *find_edge(struct edge *edge, const struct context *parent, uintptr_t key)
{
    while (edge != NULL && (edge->parent != parent || edge->key != key))
        edge = edge->next_in_bucket;
    return edge;
}

static struct edge *edge_of(struct vm *vm, struct context *parent, uintptr_t key)
{
    struct edge **bucket = bucket_of(vm, parent, key), *edge = find_edge(*bucket, parent, key);
    if (edge == NULL) {
        edge = POOL_NEW(&vm->placer->pool, struct edge, 1);
        *edge = (struct edge){parent, key, .next_in_bucket = *bucket, .next_of_parent = parent->edges};
        *bucket = parent->edges = edge;
    }
    return edge;
}

/* Takes a free one of the key's two places, or else each in turn. */
static void remember(struct context *parent, const struct context *child)
{
    uint32_t *recent = parent->recent_children, none = space_offset_of(&parent->site->root);
    unsigned place = place_of_key(child->key);
    if (recent[place] != none && (recent[place ^ 1] == none || parent->misses++ % 2 == 1))
        place ^= 1;
    recent[place] = space_offset_of(child);
}

struct context *context_known_child(const struct vm *vm, const struct context *parent, uintptr_t key)
{
    const struct edge *edge = find_edge(*bucket_of(vm, parent, key), parent, key);
    return edge != NULL ? edge->child : NULL;
}

struct context *context_by_key(struct vm *vm, struct context *parent, uintptr_t key, struct position end)
{
    struct context *child = context_recent_child(vm->base, parent, key);
    if (child != NULL)
        return child;
    struct edge *edge = edge_of(vm, parent, key);
    if (edge->child == NULL)
        edge->child = end_of_new_edge(vm, parent, key, end);
    remember(parent, edge->child);
    return edge->child;
}

struct context *context_child(struct vm *vm, struct context *parent, struct position *at)
{
    uintptr_t key = edge_key(vm->base, parent, at->frame);
    if (parent->rule == RULE_DEEPER)
        *at = position_of_caller(*at);
    return context_by_key(vm, parent, key, *at);
}

void context_void(struct vm *vm, struct context *context)
{
    uint32_t visit = context->visit = ++vm->placer->void_count;
    UT_array reached;
    utarray_init(&reached, &ut_ptr_icd);
    utarray_push_back(&reached, &context);
    for (unsigned i = 0; i < utarray_len(&reached); i++) {
        for (const struct edge *edge = ((struct context **)reached.d)[i]->edges; edge; edge = edge->next_of_parent) {
            if (edge->child == NULL || edge->child->visit == visit)
                continue;
            edge->child->visit = visit;
            next_edition(edge->child);
            utarray_push_back(&reached, &edge->child);
        }
    }
    utarray_done(&reached);
    for (struct edge *edge = context->edges; edge != NULL; edge = edge->next_of_parent)
        edge->child = NULL;
    clear(context);
}
