/* Takes the input through all that is done with a class before it runs. */
#include <assert.h>

#include "analysis/escape/survey.h"
#include "analysis/flow/flow.h"
#include "analysis/verify/library.h"
#include "experiments/disasm/listing.h"

/* The translator and the analysis rely on every verified method having a flow. */
static void build_flows(const struct classfile *file, bool is_verified)
{
    for (const struct member_info *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method->code == NULL)
            continue;
        struct escapade_error error;
        struct flow *flow = flow_build(file, method, &error);
        assert(flow != NULL || !is_verified || error.kind == ESCAPADE_ERROR_LIMIT);
        flow_free(flow);
    }
}

static void analyze(struct classpath *path, const struct classfile *file, enum escapade_escape_mode mode)
{
    struct survey *survey = survey_create(path, mode);
    survey_add(survey, file);
    for (const struct member_info *method = file->methods; method < file->methods + file->method_count; method++) {
        struct pool pool = {0};
        struct survey_findings found = survey_method(survey, file, method, (struct survey_scope){true, true}, &pool);
        for (const struct escapade_verdict *verdict = found.verdicts; found.count-- > 0; verdict++)
            assert(*verdict->reason != '\0' && (size_t)verdict->at.bci < method->code->bytecode.length);
        pool_free(&pool);
    }
    survey_free(survey);
}

/* The listing reads the attributes that nothing else does, such as signatures and annotations. */
static void list(const struct classfile *file)
{
    FILE *nowhere = fopen("/dev/null", "we");
    assert(nowhere != NULL);
    listing_print_class(&(struct listing){.stream = nowhere, .file = file}, "input");
    fclose(nowhere);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct jdk *jdk;
    struct escapade_error error;
    if (jdk == NULL)
        jdk = jdk_open(NULL, &error);
    assert(jdk != NULL);
    struct classfile *file = classfile_parse((struct bytes){data, size}, CLASSFILE_UNTRUSTED, &error);
    if (file == NULL)
        return 0;
    /* The minor version, which nothing else reads, chooses among the slow parts. */
    if (file->minor_version % 4 == 1)
        list(file);
    struct classpath *path = classpath_create(jdk);
    struct verify_library *library = verify_library_create(path);
    bool is_verified = verify_library_check(library, file, &error);
    build_flows(file, is_verified);
    if (is_verified)
        analyze(path, file, file->minor_version % 2 == 0 ? ESCAPADE_ESCAPE_INTER : ESCAPADE_ESCAPE_INTRA);
    verify_library_free(library);
    classpath_free(path);
    classfile_free(file);
    return 0;
}
