#include "experiments/command/argument_file.h"

#include <errno.h>
#include <string.h>

#include "experiments/command/message.h"

static const char blanks[] = " \t\f\r\n";

/* `in` follows a backslash. */
static const char *copy_escape(const char *in, char **out)
{
    static const char letters[] = "nrtf", meanings[] = "\n\r\t\f";
    if (*in == '\0' || *in == '\r' || *in == '\n')
        return in + strspn(in, blanks);
    const char *letter = strchr(letters, *in);
    *(*out)++ = *(letter != NULL ? &meanings[letter - letters] : in);
    return in + 1;
}

static const char *copy_quoted(const char *in, char **out)
{
    char quote = *in++;
    while (*in != quote && strchr("\r\n", *in) == NULL) {
        if (*in == '\\')
            in = copy_escape(in + 1, out);
        else
            *(*out)++ = *in++;
    }
    return *in == quote ? in + 1 : in;
}

struct text_list argument_file_split(const char *text)
{
    struct text_list words = {0};
    char *out = POOL_NEW(text_pool(), char, strlen(text) + 1);
    for (const char *in = text + strspn(text, blanks); *in != '\0'; in += strspn(in, blanks)) {
        const char *word = out;
        while (*in != '#' && strchr(blanks, *in) == NULL) {
            if (*in == '"' || *in == '\'')
                in = copy_quoted(in, &out);
            else
                *out++ = *in++;
        }
        *out++ = '\0';
        if (*in == '#') /* java drops a word that runs into a comment */
            in += strcspn(in, "\r\n");
        else
            text_add(&words, word);
    }
    return words;
}

struct text_list argument_file_read(const char *path)
{
    const char *text = text_read_file(path);
    if (text == NULL)
        message_fail("cannot read the argument file %s: %s", path, strerror(errno));
    return argument_file_split(text);
}
