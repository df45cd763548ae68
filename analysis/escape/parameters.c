/* What a method does with the objects that it is passed. */
#include "analysis/classfile/descriptor.h"
#include "analysis/escape/origins.h"
#include "analysis/escape/proof.h"

static const char *name_of(struct pool *pool, const struct escape_method *method, uint32_t value)
{
    unsigned number = value - FIRST_PARAMETER + ((method->info->access & ACC_STATIC) != 0);
    struct local_variable local;
    if (number == 0)
        return "this";
    if (code_local_at(method->class->file, method->info->code, 0, (uint16_t)body_slot_of(method, value), &local))
        return local.name;
    return pool_format(pool, "#%u", number);
}

static void judge(struct escape *escape, struct escape_method *method, uint32_t value, const char *type,
                  struct pool *pool, UT_array *verdicts)
{
    struct summary *proof = proof_solve(
        escape, (struct summary_key){.method = method,
                                     .shape = shape_of_object(escape, origins_of_argument(escape, method, NULL, value)),
                                     .parameter = (uint16_t)value});
    struct escapade_verdict verdict = escape_explain(escape, &proof, 1, pool);
    if (verdict.placement == ESCAPADE_PLACE_STACK)
        verdict.reason = "neither kept nor returned";
    verdict.subject = ESCAPADE_SUBJECT_PARAMETER;
    verdict.at = escape_locate(method->class->file, method->info, 0, pool);
    verdict.type = type;
    verdict.parameter = name_of(pool, method, value);
    utarray_push_back(verdicts, &verdict);
}

void escape_judge_parameters(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                             UT_array *verdicts)
{
    struct escape_method *method = hierarchy_method_at(escape, class, index);
    if (method->info->code == NULL)
        return;
    uint32_t value = FIRST_PARAMETER;
    if (!(method->info->access & ACC_STATIC))
        judge(escape, method, value++, class_source_name(pool, class->name->text), pool, verdicts);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type), value++)
        if (descriptor_type(type) == TYPE_REFERENCE)
            judge(escape, method, value, descriptor_source_name(pool, type), pool, verdicts);
}
