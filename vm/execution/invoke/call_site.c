/* The table of linked call sites. Linking runs Java, so several threads may link one site at once: the first outcome
 * to be recorded stands, and all of them use it (JVMS 5.4.3). */
#include "vm/execution/invoke/invoker.h"

#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/exception.h"

/* A method and a bci for invokedynamic; a class and a constant for a polymorphic call. */
struct call_site_key {
    uint32_t owner_id, position;
};

struct call_site {
    struct call_site_key key;
    const struct class *owner;
    struct linkage linkage;
    struct global error;
    UT_hash_handle hh;
};

struct invoker *invoker_of(struct vm *vm)
{
    if (vm->invoker == NULL)
        vm->invoker = POOL_NEW(&vm->pool, struct invoker, 1);
    return vm->invoker;
}

void invoke_destroy(struct vm *vm)
{
    if (vm->invoker == NULL)
        return;
    HASH_CLEAR(hh, vm->invoker->call_sites);
    polymorphic_destroy(vm->invoker);
    vm->invoker = NULL;
}

void invoke_forget_doomed(struct vm *vm)
{
    for (struct call_site *site = invoker_of(vm)->call_sites, *next; site != NULL; site = next) {
        next = site->hh.next;
        if (class_is_doomed(site->owner))
            HASH_DEL(vm->invoker->call_sites, site);
    }
}

static struct call_site *find_site(const struct vm *vm, struct call_site_key key)
{
    struct call_site *site = NULL;
    if (vm->invoker != NULL)
        HASH_FIND(hh, vm->invoker->call_sites, &key, sizeof key, site);
    return site;
}

static struct call_site *add_site(struct vm *vm, const struct class *owner, struct call_site_key key,
                                  struct linkage linkage)
{
    struct call_site *site = POOL_NEW(&owner->group->pool, struct call_site, 1);
    struct invoker *invoker = invoker_of(vm);
    site->key = key;
    site->owner = owner;
    site->linkage = linkage;
    HASH_ADD(hh, invoker->call_sites, key, sizeof key, site);
    return site;
}

static const struct linkage *outcome_of(struct thread *thread, const struct call_site *site)
{
    thread->exception = object_ref(global_get(site->error));
    return exception_pending(thread) ? NULL : &site->linkage;
}

static bool link_instruction(struct thread *thread, struct method *caller, uint32_t bci, struct linkage *linkage)
{
    const uint8_t *operand = caller->info->code->bytecode.data + bci + 1;
    uint16_t index = (uint16_t)(operand[0] << 8 | operand[1]);
    enum direct_outcome outcome = direct_link(thread, caller, bci, index, linkage);
    if (outcome == DIRECT_DECLINED)
        return upcall_link_call_site(thread, caller->class, index, linkage);
    return outcome == DIRECT_LINKED;
}

const struct linkage *invoke_link_dynamic(struct thread *thread, struct method *caller, uint32_t bci)
{
    struct vm *vm = thread->vm;
    struct call_site_key key = {space_offset_of(caller), bci};
    struct call_site *site = find_site(vm, key);
    if (site != NULL)
        return outcome_of(thread, site);

    struct linkage linkage = {0};
    thread->linking_depth++;
    bool is_linked = link_instruction(thread, caller, bci, &linkage);
    thread->linking_depth--;
    /* Running out of stack or memory says nothing about the site. */
    if (!is_linked && !exception_is(thread, "java/lang/LinkageError"))
        return NULL;
    site = find_site(vm, key);
    if (site == NULL) {
        site = add_site(vm, caller->class, key, linkage);
        if (is_linked)
            TELL_CLASS_SUBSCRIBERS(vm, call_site_linked, caller, bci);
        else
            site->error = global_new_in(thread, caller->class->group, exception_take(thread));
    }
    return outcome_of(thread, site);
}

const struct linkage *invoke_linkage_of(const struct vm *vm, const struct method *caller, uint32_t bci)
{
    const struct call_site *site = find_site(vm, (struct call_site_key){space_offset_of(caller), bci});
    return site == NULL || site->error.slot != NULL ? NULL : &site->linkage;
}

const struct linkage *invoke_link_polymorphic(struct thread *thread, struct class *from, uint16_t index,
                                              struct method *resolved)
{
    struct vm *vm = thread->vm;
    struct call_site_key key = {class_id(from), index};
    struct call_site *site = find_site(vm, key);
    if (site != NULL)
        return &site->linkage;

    const char *descriptor = classfile_member_ref(from->file, index).descriptor;
    struct linkage linkage = {.kind = LINKAGE_CALL, .method = polymorphic_linker_method(vm, resolved, descriptor)};
    if (linkage.method == NULL) {
        thread->linking_depth++;
        bool is_linked = upcall_link_method(thread, from, resolved, descriptor, &linkage);
        thread->linking_depth--;
        if (!is_linked)
            return NULL;
        site = find_site(vm, key);
    }
    return &(site != NULL ? site : add_site(vm, from, key, linkage))->linkage;
}
