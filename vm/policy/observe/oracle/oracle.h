/* The oracle: what became of each object, whatever the mode did with it. */
#ifndef VM_POLICY_OBSERVE_ORACLE_ORACLE_H
#define VM_POLICY_OBSERVE_ORACLE_ORACLE_H

#include "vm/policy/observe/observers.h"

void oracle_create(struct vm *vm);
void oracle_destroy(struct vm *vm);

void oracle_allocation(struct thread *thread, const struct object *object, struct origin origin);
void oracle_store(struct thread *thread, const struct object *holder, struct object *value);
void oracle_survivor(struct vm *vm, const struct object *from, const struct object *to, size_t size_bytes);
void oracle_load(struct thread *thread, const struct object *object);
void oracle_lock(struct thread *thread, const struct object *object);
void oracle_throw(struct vm *vm, struct object *exception);

/* The object is the result or the exception of the top frame. */
void oracle_leave_frame(struct thread *thread, struct object *object);

void oracle_add_watch(struct vm *vm, struct escapade_lifetimes *all, struct escapade_loading *loading,
                      const struct site_watch *watch);
void oracle_report(struct vm *vm, struct escapade_stats *stats, struct escapade_site_stats *sites);

#endif
