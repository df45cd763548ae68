/* escapade verify: checks classes as a JVM does before it runs them. */
#include <stdio.h>

#include "analysis/verify/library.h"
#include "experiments/command/commands.h"
#include "experiments/command/inputs.h"
#include "experiments/command/message.h"

struct tally {
    struct verify_library *library;
    size_t valid_count;
};

static const char *java_error(enum escapade_error_kind kind)
{
    if (kind == ESCAPADE_ERROR_LIMIT)
        return "refused";
    return kind == ESCAPADE_ERROR_FORMAT ? "ClassFormatError" : "VerifyError";
}

/* A class of the JDK was read on trust, so it is read again without. */
static bool check_class(void *context, const struct input_class *input)
{
    struct tally *tally = context;
    struct escapade_error error;
    struct classfile *file = classfile_parse(input->file->bytes, CLASSFILE_UNTRUSTED, &error);
    bool is_valid = file != NULL && verify_library_check(tally->library, file, &error);
    classfile_free(file);
    if (!is_valid)
        message_print("%s: %s: %s", input->origin, java_error(error.kind), error.message);
    tally->valid_count += is_valid;
    return is_valid;
}

int verify_main(int argc, char **argv)
{
    struct options options = {
        .usage = "verify [OPTIONS] INPUT...",
        .description = "Checks the format and the bytecode of classes, names each invalid one, and runs nothing.\n"
                       "INPUT is a .class or .java file, a jar, a folder, a class name or a JDK module."};
    struct search_paths paths = {0};
    search_paths_declare(&options, &paths);
    struct text_list operands = options_parse(&options, argc, argv);
    if (operands.count == 0)
        options_fail(&options, "no input given");
    struct inputs *inputs = inputs_open(&paths, operands);
    struct tally tally = {.library = verify_library_create(inputs_classpath(inputs))};
    bool are_valid = inputs_each(inputs, check_class, &tally);
    printf("%zu valid %s\n", tally.valid_count, tally.valid_count == 1 ? "class" : "classes");
    verify_library_free(tally.library);
    inputs_close(inputs);
    return are_valid ? STATUS_OK : STATUS_USAGE;
}
