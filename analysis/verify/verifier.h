/* What the parts of the verifier share. A function that returns false has filled the error, except for the questions
 * about types: for those, false may be the answer, and the caller's refusal leaves an earlier error in place. */
#ifndef ANALYSIS_VERIFY_VERIFIER_H
#define ANALYSIS_VERIFY_VERIFIER_H

#include "analysis/flow/passes.h"
#include "analysis/verify/types.h"
#include "analysis/verify/verify.h"

/* The types before or after an instruction. Locals from local_count on are top. */
struct type_frame {
    struct vtype *locals, *stack;
    uint32_t local_count, depth;
    bool needs_super_call; /* a constructor that has not yet called another one on `this` */
};

struct verifier {
    const struct classfile *file;
    const struct verify_hierarchy *hierarchy;
    struct vtype_names names;
    struct vtype this_type;
    bool infers;     /* rather than checking stack maps */
    bool has_failed; /* for good: a class could not be had, a limit was passed or a stack map is unreadable */

    /* The method at hand. The draft's steps add up over the class. */
    struct flow_draft draft;
    const struct flow_insn *insn;
    struct type_frame frame; /* always with max_locals locals */
    struct vtype result;     /* top for void */
    bool locals_changed;     /* set by instructions, cleared by whoever has shown the locals to the handlers */
};

/* Fails with a VerifyError at the current instruction. */
__attribute__((format(printf, 2, 3), cold)) bool verifier_refuse(struct verifier *verifier, const char *format, ...);
__attribute__((cold)) bool verifier_mismatch(struct verifier *verifier, const char *place, struct vtype found,
                                             struct vtype expected);

/* Refuses unless `found` is assignable. `place` says where it lies. */
bool verifier_expect(struct verifier *verifier, const char *place, struct vtype found, struct vtype expected);

struct vtype verifier_class_at(struct verifier *verifier, uint32_t index);
struct vtype verifier_caught_type(struct verifier *verifier, uint16_t catch_type);

/* Questions about types (hierarchy.c). */
bool hierarchy_is_assignable(struct verifier *verifier, struct vtype from, struct vtype to);
bool hierarchy_is_superclass(struct verifier *verifier, const char *class_name);

/* The type of a slot where two paths meet. Check has_failed afterwards. */
struct vtype hierarchy_merge(struct verifier *verifier, struct vtype one, struct vtype other);

/* Whether the rule on protected members (JVMS 4.10.1.8) allows this receiver. */
bool hierarchy_allows_receiver(struct verifier *verifier, struct member_ref member, struct vtype receiver);

/* Instructions (step.c and members.c). step_apply turns the frame before verifier->insn into the one after it. */
bool step_apply(struct verifier *verifier);
void step_push(struct verifier *verifier, struct vtype type);

/* Checks the popped operand at *operand and steps over it. */
bool step_take(struct verifier *verifier, const struct vtype **operand, struct vtype expected);
bool members_access_field(struct verifier *verifier, const struct vtype *operands);
bool members_invoke(struct verifier *verifier, const struct vtype *operands);

/* What can be checked of an instruction without a frame, and so also in code that is never reached. */
bool members_check_operand(struct verifier *verifier);

/* Whether the current instruction calls a constructor. Its handlers may see the object before or after. */
bool members_is_constructor_call(const struct verifier *verifier);

/* Reads the StackMapTable into a table by instruction index, with NULL where there is no frame. `entry` is the frame
 * that the parameters give. */
const struct type_frame *const *stack_map_read(struct verifier *verifier, struct type_frame entry);

/* Both start from a decoded method and its entry frame in verifier->frame. */
bool checking_run(struct verifier *verifier, uint32_t parameter_slots);
bool inference_run(struct verifier *verifier);

/* Needs the copied subroutines, with their depths. */
bool subroutines_check(struct verifier *verifier);

#endif
