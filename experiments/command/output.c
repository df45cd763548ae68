#include "experiments/command/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/scratch.h"
#include "experiments/command/text.h"

static _Noreturn void fail_to_write(const char *path)
{
    message_fail("cannot write %s: %s", path, strerror(errno));
}

/* /dev/stdout may lead to a regular file, which must not be replaced under its other writers. */
bool output_is_stream(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    return !S_ISREG(status.st_mode) || text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/");
}

const char *output_expand_name(const char *name)
{
    static char start[sizeof "2000-01-01_00-00-00"];
    struct tm date;
    if (start[0] == '\0' && strstr(name, "%t") != NULL)
        strftime(start, sizeof start, "%F_%H-%M-%S", localtime_r(&(time_t){time(NULL)}, &date));
    return text_replace_all(text_replace_all(name, "%p", text_format("%d", (int)getpid())), "%t", start);
}

static const char *with_suffix(const char *path, const char *suffix)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    const char *extension = dot != NULL && dot != name ? dot : name + strlen(name);
    return text_format("%.*s-%s%s", (int)(extension - path), path, suffix, extension);
}

const char *output_name_for_process(const char *name)
{
    return strstr(name, "%p") != NULL || output_is_stream(name) ? name : with_suffix(name, "%p");
}

const char *output_claim(const char *path)
{
    if (output_is_stream(path))
        return path;
    output_make_folder(text_folder(path));
    const char *free_path = path;
    int descriptor;
    for (unsigned number = 2; (descriptor = open(free_path, O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0; number++) {
        if (errno != EEXIST)
            fail_to_write(free_path);
        free_path = with_suffix(path, text_format("%u", number));
    }
    close(descriptor);
    return free_path;
}

/* A copy of standard output for the results that go there, since the program may close the original. */
static int kept_output = -1;

static bool names_standard_output(const char *path)
{
    return strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0 || strcmp(path, "/proc/self/fd/1") == 0;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

struct output output_open(const char *path)
{
    struct output output = {.path = path};
    if (kept_output >= 0 && names_standard_output(path)) {
        output.stream = fdopen(fcntl(kept_output, F_DUPFD_CLOEXEC, 0), "w");
    } else if (output_is_stream(path)) {
        output.stream = fopen(path, "ae");
    } else {
        char target[PATH_MAX];
        if (realpath(path, target) != NULL) /* a symbolic link stays one */
            output.path = text_format("%s", target);
        char *temporary = text_format("%s/.escapade-XXXXXX", text_folder(output.path));
        int descriptor = mkostemp(temporary, O_CLOEXEC);
        if (descriptor < 0)
            fail_to_write(path);
        scratch_remember(temporary);
        fchmod(descriptor, new_file_mode());
        output.temporary = temporary;
        output.stream = fdopen(descriptor, "w");
    }
    if (output.stream == NULL)
        fail_to_write(path);
    return output;
}

void output_close(struct output *output)
{
    if (fflush(output->stream) != 0 || ferror(output->stream) || fclose(output->stream) != 0)
        fail_to_write(output->path);
    output->stream = NULL;
    if (output->temporary == NULL)
        return;
    if (rename(output->temporary, output->path) != 0)
        fail_to_write(output->path);
    scratch_forget(output->temporary);
}

void output_write_json(const char *path, const json_t *document)
{
    struct output output = output_open(path);
    if (json_dumpf(document, output.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(10)) != 0)
        fail_to_write(path);
    fputc('\n', output.stream);
    output_close(&output);
}

void output_require_writable(const char *path)
{
    if (text_is_folder(path))
        message_fail("cannot write %s: it is a folder", path);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        fail_to_write(path);
    if (kept_output < 0 && names_standard_output(path))
        kept_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (output_is_stream(path))
        return;
    struct output trial = output_open(path);
    fclose(trial.stream);
    scratch_remove(trial.temporary);
}

void output_make_folder(const char *path)
{
    if (text_is_folder(path))
        return;
    const char *parent = text_folder(path);
    if (strcmp(parent, path) != 0 && access(parent, F_OK) != 0)
        output_make_folder(parent);
    /* Another process may be making it too. */
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && text_is_folder(path)))
        message_fail("cannot make the folder %s: %s", path, strerror(errno));
}

void output_flush_standard(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        fail_to_write("standard output");
}

static bool is_surrogate(const unsigned char *at, unsigned char half)
{
    return at[0] == 0xed && (at[1] & 0xf0) == half && (at[2] & 0xc0) == 0x80;
}

/* Appends the character at `at` and returns the number of bytes that it took. */
static size_t append_character(UT_string *out, const unsigned char *at)
{
    if (is_surrogate(at, 0xa0) && is_surrogate(at + 3, 0xb0)) {
        unsigned code = 0x10000 + ((at[1] & 15U) << 16 | (at[2] & 63U) << 10 | (at[4] & 15U) << 6 | (at[5] & 63U));
        unsigned char bytes[] = {0xf0 | code >> 18, 0x80 | (code >> 12 & 63), 0x80 | (code >> 6 & 63),
                                 0x80 | (code & 63)};
        utstring_bincpy(out, bytes, sizeof bytes);
        return 6;
    }
    size_t length = strnlen((const char *)at, at[0] < 0xc0 ? 1 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4);
    json_t *valid = json_stringn((const char *)at, length);
    if (valid == NULL) {
        utstring_printf(out, "\xef\xbf\xbd");
        return 1;
    }
    json_decref(valid);
    utstring_bincpy(out, at, length);
    return length;
}

json_t *output_json_string(const char *text)
{
    if (text == NULL)
        return json_null();
    json_t *string = json_string(text);
    if (string != NULL)
        return string;
    UT_string mended;
    utstring_init(&mended);
    while (*text != '\0')
        text += append_character(&mended, (const unsigned char *)text);
    string = json_string(utstring_body(&mended));
    utstring_done(&mended);
    if (string == NULL)
        memory_exhausted();
    return string;
}
