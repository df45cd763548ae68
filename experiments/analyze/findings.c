#include "experiments/analyze/findings.h"

#include "analysis/escape/cause.h"
#include "experiments/command/message.h"

void findings_declare_filter(struct options *options, struct finding_filter *filter)
{
    OPTIONS_ADD(options, "--heap-only", .flag = &filter->is_heap_only, .help = "leave out the other verdicts");
    OPTIONS_ADD(options, "--warnings-only", .flag = &filter->is_warnings_only,
                .help = "only real escapes, without exceptions and one-time set-up");
    OPTIONS_ADD(options, "--reason", "KIND,...", "only these kinds of reason, such as static-field",
                .list = &filter->reasons);
    OPTIONS_ADD(options, "--exclude-reason", "KIND,...", "leave out these kinds of reason",
                .list = &filter->excluded_reasons);
}

static struct text_list all_kinds(void)
{
#define AS_KIND(name, kind, ...) kind,
    static const char *const kinds[] = {ESCAPE_CAUSES(AS_KIND) KIND_GUESSED_TARGET, KIND_GUESSED_STORE,
                                        KIND_GUESSED_BRANCH, KIND_NO_ESCAPE};
#undef AS_KIND
    struct text_list distinct = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (!text_contains(distinct, kinds[i]))
            text_add(&distinct, kinds[i]);
    return distinct;
}

static struct text_list read_kinds(struct text_list values)
{
    struct text_list kinds =
        values.count > 0 ? text_split(text_replace(text_join(values, ","), '-', ' '), ',') : values;
    for (size_t i = 0; i < kinds.count; i++)
        if (!text_contains(all_kinds(), kinds.items[i]))
            message_fail("'%s' is not a kind of reason; they are %s", kinds.items[i], text_join(all_kinds(), ", "));
    return kinds;
}

void findings_resolve_filter(struct finding_filter *filter)
{
    filter->reasons = read_kinds(filter->reasons);
    filter->excluded_reasons = read_kinds(filter->excluded_reasons);
}

bool findings_is_warning(const struct escapade_verdict *verdict)
{
    return verdict->subject != ESCAPADE_SUBJECT_PARAMETER && verdict->placement == ESCAPADE_PLACE_HEAP &&
           !verdict->is_unproved && verdict->occasion == ESCAPADE_ON_USUAL_PATH &&
           strcmp(verdict->reason_kind, cause_kind(CAUSE_THROWN)) != 0;
}

bool findings_admit(const struct finding_filter *filter, const struct escapade_verdict *verdict)
{
    return (!filter->is_heap_only || verdict->placement == ESCAPADE_PLACE_HEAP) &&
           (!filter->is_warnings_only || findings_is_warning(verdict)) &&
           (filter->reasons.count == 0 || text_contains(filter->reasons, verdict->reason_kind)) &&
           !text_contains(filter->excluded_reasons, verdict->reason_kind);
}

static bool have_same_source(const struct escapade_verdict *one, const struct escapade_verdict *other)
{
    return one->subject == other->subject && (one->callee == NULL || strcmp(one->callee, other->callee) == 0);
}

unsigned findings_ordinal(const struct escapade_verdict *verdicts, size_t index)
{
    unsigned ordinal = 0;
    for (size_t i = 0; i < index; i++)
        ordinal +=
            have_same_source(&verdicts[i], &verdicts[index]) && strcmp(verdicts[i].type, verdicts[index].type) == 0;
    return ordinal;
}

bool findings_is_outweighed(const struct escapade_verdict *verdicts, size_t count, size_t index)
{
    const struct escapade_verdict *verdict = &verdicts[index];
    if (verdict->subject != ESCAPADE_SUBJECT_CALL || verdict->placement != ESCAPADE_PLACE_STACK)
        return false;
    for (const struct escapade_verdict *other = verdicts; other < verdicts + count; other++)
        if (other->subject == ESCAPADE_SUBJECT_CALL && other->placement != ESCAPADE_PLACE_STACK &&
            other->at.line == verdict->at.line && strcmp(other->type, verdict->type) == 0)
            return true;
    return false;
}

static bool read_alike(const struct escapade_verdict *one, const struct escapade_verdict *other)
{
    return one->subject == ESCAPADE_SUBJECT_CALL && one->at.line == other->at.line &&
           (one->at.line != 0 || one->at.bci == other->at.bci) && one->placement == other->placement &&
           (one->occasion == other->occasion || other->occasion == ESCAPADE_ON_RARE_BRANCH) &&
           have_same_source(one, other) && strcmp(one->reason, other->reason) == 0;
}

static bool lists(const char *types, const char *type)
{
    size_t length = strlen(type);
    for (const char *at = types; (at = strstr(at, type)) != NULL; at++)
        if ((at == types || at[-1] == ' ') && (at[length] == '\0' || at[length] == ','))
            return true;
    return false;
}

bool findings_join(struct finding *findings, size_t count, const struct finding *new, struct pool *pool)
{
    for (struct finding *finding = findings; count-- > 0; finding++) {
        if (!read_alike(&finding->verdict, &new->verdict))
            continue;
        if (!lists(finding->verdict.type, new->verdict.type)) {
            finding->verdict.type = pool_format(pool, "%s, %s", finding->verdict.type, new->verdict.type);
            finding->heap_bytes += new->heap_bytes;
        }
        return true;
    }
    return false;
}

int findings_compare(const void *first, const void *second)
{
    const struct finding *a = first, *b = second;
    if (a->heap_bytes != b->heap_bytes)
        return a->heap_bytes > b->heap_bytes ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}
