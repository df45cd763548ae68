/* escapade disasm: what `javap -v -p` shows, with a verdict beside each allocation. */
#include "analysis/escape/survey.h"
#include "analysis/verify/library.h"
#include "experiments/command/commands.h"
#include "experiments/command/inputs.h"
#include "experiments/command/message.h"
#include "experiments/command/method_filter.h"
#include "experiments/disasm/listing.h"

/* A verdict depends on the whole program, so every class is read before the first is listed. */
struct subject {
    const char *origin;
    struct classfile *file;
    bool has_verdicts;
};

static const UT_icd subject_icd = {sizeof(struct subject), NULL, NULL, NULL};

struct disasm {
    struct method_filter filter;
    struct verify_library *library;
    struct survey *survey; /* NULL under --escape=off */
    UT_array subjects;

    const struct member_info *judged; /* the method that the verdicts are on */
    const struct escapade_verdict *verdicts;
    size_t verdicts_left;
    struct pool verdict_pool;
};

static bool shows(void *context, const struct classfile *file, const struct member_info *method)
{
    const struct disasm *disasm = context;
    return method_filter_matches(&disasm->filter, file->name, method->name);
}

static const struct escapade_verdict *verdict_at(void *context, const struct classfile *file,
                                                 const struct member_info *method, uint32_t bci)
{
    struct disasm *disasm = context;
    if (disasm->judged != method) {
        disasm->judged = method;
        pool_free(&disasm->verdict_pool);
        struct survey_findings findings =
            survey_method(disasm->survey, file, method, (struct survey_scope){0}, &disasm->verdict_pool);
        disasm->verdicts = findings.verdicts;
        disasm->verdicts_left = findings.count;
    }
    for (; disasm->verdicts_left > 0 && (uint32_t)disasm->verdicts->at.bci < bci; disasm->verdicts_left--)
        disasm->verdicts++;
    return disasm->verdicts_left > 0 && (uint32_t)disasm->verdicts->at.bci == bci ? disasm->verdicts : NULL;
}

/* A class that fails verification is listed all the same, since that is how one finds the fault. */
static bool admit(void *context, const struct input_class *input)
{
    struct disasm *disasm = context;
    struct escapade_error error;
    bool is_valid = verify_library_check(disasm->library, input->file, &error);
    if (!is_valid)
        message_print("%s: %s", input->origin, error.message);
    struct subject subject = {.origin = text_format("%s", input->origin),
                              .file = classfile_copy(input->file),
                              .has_verdicts = is_valid && disasm->survey != NULL};
    if (subject.has_verdicts)
        survey_add(disasm->survey, input->file);
    utarray_push_back(&disasm->subjects, &subject);
    return is_valid;
}

/* Frees the classes as it goes. Returns whether it printed. */
static bool print_subjects(struct disasm *disasm)
{
    bool has_printed = false;
    for (struct subject *subject = NULL; (subject = utarray_next(&disasm->subjects, subject)) != NULL;) {
        struct listing listing = {.stream = stdout,
                                  .file = subject->file,
                                  .shows = disasm->filter.globs.count > 0 ? shows : NULL,
                                  .verdict_at = subject->has_verdicts ? verdict_at : NULL,
                                  .context = disasm};
        has_printed |= listing_print_class(&listing, subject->origin);
        classfile_free(subject->file);
        disasm->judged = NULL;
    }
    return has_printed;
}

int disasm_main(int argc, char **argv)
{
    struct options options = {
        .usage = "disasm [OPTIONS] INPUT...",
        .description = "Lists classes as `javap -v -p` does, with a verdict beside each allocation. Runs nothing.\n"
                       "INPUT is a .class or .java file, a jar, a folder, a class name or a JDK module."};
    struct search_paths paths = {0};
    struct disasm disasm = {0};
    unsigned mode = ESCAPADE_ESCAPE_INTER;
    OPTIONS_ADD(&options, "--escape", .choice = &mode, .choices = "off|intra|inter",
                .help = "whose verdicts to show; default inter");
    method_filter_declare(&options, &disasm.filter);
    search_paths_declare(&options, &paths);
    struct text_list operands = options_parse(&options, argc, argv);
    if (operands.count == 0)
        options_fail(&options, "no INPUT was given");

    struct inputs *inputs = inputs_open(&paths, operands);
    disasm.library = verify_library_create(inputs_classpath(inputs));
    disasm.survey = mode != ESCAPADE_ESCAPE_OFF ? survey_create(inputs_classpath(inputs), mode) : NULL;
    utarray_init(&disasm.subjects, &subject_icd);
    bool are_valid = inputs_each(inputs, admit, &disasm);
    verify_library_free(disasm.library);
    bool has_printed = print_subjects(&disasm);

    utarray_done(&disasm.subjects);
    pool_free(&disasm.verdict_pool);
    if (disasm.survey != NULL)
        survey_free(disasm.survey);
    inputs_close(inputs);
    if (are_valid && !has_printed)
        message_fail("no method matches --method");
    return are_valid ? STATUS_OK : STATUS_USAGE;
}
