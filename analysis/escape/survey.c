#include "analysis/escape/survey.h"

#include <assert.h>
#include <string.h>

#include "analysis/escape/escape.h"

/* Past this, the summaries are dropped before the next question, which bounds memory and changes no verdict. */
enum { MOST_KEPT_STEPS = 1 << 20 };

/* A class file that the survey keeps. Those of one name are chained, and only the first is in the table. */
struct kept {
    struct classfile *file;
    struct escape_class *class; /* NULL until it is part of the program */
    struct kept *namesake;
    UT_hash_handle hh;
};

struct survey {
    struct classpath *path;
    struct escape *escape;
    struct kept *files;
    UT_array program; /* of struct kept *, in the order of joining */
    unsigned live_count;
    struct absent *absent;
    struct pool pool;
};

/* A name that gives no class of the program. */
struct absent {
    UT_hash_handle hh;
};

static const UT_icd site_icd = {sizeof(struct escape_site), NULL, NULL, NULL};
static const UT_icd verdict_icd = {sizeof(struct escapade_verdict), NULL, NULL, NULL};

static struct kept *first_named(const struct survey *survey, const char *name)
{
    struct kept *kept;
    HASH_FIND_STR(survey->files, name, kept);
    return kept;
}

static struct kept *keep(struct survey *survey, struct classfile *file)
{
    struct kept *kept = POOL_NEW(&survey->pool, struct kept, 1), *first = first_named(survey, file->name);
    kept->file = file;
    if (first == NULL) {
        HASH_ADD_KEYPTR(hh, survey->files, file->name, strlen(file->name), kept);
    } else {
        kept->namesake = first->namesake;
        first->namesake = kept;
    }
    return kept;
}

static struct kept *find_or_load(struct survey *survey, const char *name)
{
    struct kept *kept = first_named(survey, name);
    struct absent *absent;
    HASH_FIND_STR(survey->absent, name, absent);
    if (kept != NULL || absent != NULL)
        return kept;
    struct escapade_error error;
    struct classfile *file = classpath_load(survey->path, name, &error);
    if (file != NULL)
        return keep(survey, file);
    absent = POOL_NEW(&survey->pool, struct absent, 1);
    const char *key = pool_string(&survey->pool, name, strlen(name));
    HASH_ADD_KEYPTR(hh, survey->absent, key, strlen(key), absent);
    return NULL;
}

static const struct classfile *load(void *survey, const char *name)
{
    const struct kept *kept = find_or_load(survey, name);
    return kept != NULL ? kept->file : NULL;
}

static struct class_list list_module(void *survey, const char *class_name)
{
    return classpath_list_module_of(((struct survey *)survey)->path, class_name);
}

struct survey *survey_create(struct classpath *path, enum escapade_escape_mode mode)
{
    struct survey *survey = memory_zeroed(1, sizeof *survey);
    survey->path = path;
    struct escape_world world = {.context = survey, .load = load, .list_module = list_module};
    survey->escape = escape_create(&world, mode);
    utarray_init(&survey->program, &ut_ptr_icd);
    return survey;
}

void survey_free(struct survey *survey)
{
    escape_destroy(survey->escape);
    struct kept *first = survey->files;
    HASH_CLEAR(hh, survey->files);
    HASH_CLEAR(hh, survey->absent);
    for (; first != NULL; first = first->hh.next)
        for (struct kept *kept = first; kept != NULL; kept = kept->namesake)
            classfile_free(kept->file);
    utarray_done(&survey->program);
    pool_free(&survey->pool);
    free(survey);
}

static struct kept *find_same(const struct survey *survey, const struct classfile *file)
{
    struct kept *kept = first_named(survey, file->name);
    while (kept != NULL && kept->file != file && !escape_is_same_file(kept->file, file))
        kept = kept->namesake;
    return kept;
}

bool survey_has(const struct survey *survey, const struct classfile *file)
{
    const struct kept *kept = find_same(survey, file);
    return kept != NULL && kept->class != NULL;
}

static void join(struct survey *survey, struct kept *kept)
{
    if (kept->class != NULL)
        return;
    bool is_first = first_named(survey, kept->file->name) == kept;
    kept->class = is_first ? escape_share(survey->escape, kept->file) : escape_define(survey->escape, kept->file, NULL);
    utarray_push_back(&survey->program, &kept);
}

const struct classfile *survey_add(struct survey *survey, const struct classfile *file)
{
    struct kept *kept = find_same(survey, file);
    if (kept == NULL)
        kept = keep(survey, classfile_copy(file));
    join(survey, kept);
    escape_set_input(kept->class);
    return kept->file;
}

static void join_named_classes(struct survey *survey, const struct classfile *file)
{
    for (uint16_t i = 1; i < file->constant_count && file->origin != CLASSFILE_JDK; i++) {
        if (!classfile_has_tag(file, i, CONSTANT_CLASS) || classfile_text(file, i)[0] == '[')
            continue;
        struct kept *named = find_or_load(survey, classfile_text(file, i));
        if (named != NULL && named->file->origin != CLASSFILE_JDK)
            join(survey, named);
    }
}

static void complete_program(struct survey *survey)
{
    for (; survey->live_count < utarray_len(&survey->program); survey->live_count++) {
        const struct kept *kept = *(struct kept **)_utarray_eltptr(&survey->program, survey->live_count);
        join_named_classes(survey, kept->file);
        escape_make_live(survey->escape, kept->class);
    }
}

static struct escape *for_question(struct survey *survey)
{
    if (escape_kept_steps(survey->escape) > MOST_KEPT_STEPS)
        escape_drop_summaries(survey->escape);
    return survey->escape;
}

static void judge_site(struct survey *survey, struct escape_place place, const char *type, struct pool *pool,
                       UT_array *verdicts)
{
    const struct classfile *file = escape_class_file(place.class);
    struct summary *proof = escape_at_site(for_question(survey), place, NULL);
    struct escapade_verdict verdict = escape_explain(survey->escape, &proof, 1, pool);
    verdict.at = escape_locate(file, &file->methods[place.method], place.bci, pool);
    verdict.type = type;
    utarray_push_back(verdicts, &verdict);
}

struct survey_findings survey_method(struct survey *survey, const struct classfile *file,
                                     const struct member_info *method, struct survey_scope scope, struct pool *pool)
{
    complete_program(survey);
    const struct kept *kept = find_same(survey, file);
    assert(kept != NULL && kept->class != NULL);
    unsigned index = (unsigned)(method - file->methods);

    struct survey_findings findings = {0};
    UT_array sites, verdicts;
    utarray_init(&sites, &site_icd);
    utarray_init(&verdicts, &verdict_icd);
    if (scope.has_parameters)
        escape_judge_parameters(for_question(survey), kept->class, index, pool, &verdicts);
    if (scope.has_calls)
        escape_list_sites_and_calls(survey->escape, kept->class, index, pool, &sites);
    else
        escape_list_sites(survey->escape, kept->class, index, pool, &sites);
    for (const struct escape_site *site = utarray_front(&sites); site != NULL; site = utarray_next(&sites, site)) {
        struct escape_place place = {kept->class, index, site->bci};
        unsigned first = utarray_len(&verdicts);
        if (site->type != NULL)
            judge_site(survey, place, site->type, pool, &verdicts);
        if (site->is_call && !escape_judge_call(for_question(survey), place, pool, &verdicts)) {
            findings.unknown_calls++;
            if (findings.missing_class == NULL)
                findings.missing_class = escape_missing_callee(survey->escape, place);
        }
        for (unsigned i = first; i < utarray_len(&verdicts) && site->occasion != ESCAPADE_ON_USUAL_PATH; i++)
            ((struct escapade_verdict *)_utarray_eltptr(&verdicts, i))->occasion = site->occasion;
    }
    findings.count = utarray_len(&verdicts);
    if (findings.count > 0)
        findings.verdicts = memcpy(POOL_NEW(pool, struct escapade_verdict, findings.count), verdicts.d,
                                   findings.count * sizeof *findings.verdicts);
    utarray_done(&verdicts);
    utarray_done(&sites);
    return findings;
}

void survey_dump(struct survey *survey, const struct classfile *file, const struct member_info *method, uint32_t bci,
                 UT_string *text)
{
    struct escape_place site = {find_same(survey, file)->class, (unsigned)(method - file->methods), bci};
    escape_dump(survey->escape, escape_at_site(for_question(survey), site, NULL), text);
}
