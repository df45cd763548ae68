#include "experiments/run/surefire.h"

#include <stdio.h>
#include <unistd.h>

#include "analysis/support/memory.h"
#include "experiments/command/text.h"

/* Steps over one character of modified UTF-8, which is one of Java's. */
static unsigned take_character(const unsigned char **at)
{
    unsigned code = *(*at)++, more = code >= 0xe0 ? 2 : code >= 0xc0;
    for (code &= more > 0 ? 0x3fU >> more : 0xffU; more > 0 && (**at & 0xc0) == 0x80; more--)
        code = code << 6 | (*(*at)++ & 0x3fU);
    return code;
}

static void send_warning(const char *line)
{
    fputs("W,0,", stdout);
    for (const unsigned char *at = (const unsigned char *)text_to_modified_utf8(line); *at != '\0';) {
        unsigned code = take_character(&at);
        printf(code < ' ' || code > '~' || code == '\\' || code == ',' ? "\\%04X" : "%c", code);
    }
    putchar('\n');
    fflush(stdout);
}

static ssize_t relay(void *context, const char *bytes, size_t length)
{
    UT_string *line = context;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] != '\n') {
            utstring_bincpy(line, &bytes[i], 1);
            continue;
        }
        dprintf(STDERR_FILENO, "%s\n", utstring_body(line));
        send_warning(utstring_body(line));
        utstring_clear(line);
    }
    return (ssize_t)length;
}

void surefire_relay_messages(void)
{
    static UT_string line;
    utstring_init(&line);
    FILE *stream = fopencookie(&line, "w", (cookie_io_functions_t){.write = relay});
    if (stream == NULL)
        memory_exhausted();
    setbuf(stream, NULL);
    stderr = stream;
}
