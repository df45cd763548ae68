#include "experiments/command/source_outline.h"

#include <ctype.h>

static const char blanks[] = " \t\f\r\n";

/* A word, a literal or one other character. It is empty at the end of the text. */
struct token {
    const char *start, *end;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *skip_comments(const char *at)
{
    for (;;) {
        at += strspn(at, blanks);
        if (starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else if (starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end != NULL ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static const char *skip_literal(const char *at, const char *quote)
{
    for (at += strlen(quote); *at != '\0'; at += at[0] == '\\' && at[1] != '\0' ? 2 : 1)
        if (starts_with(at, quote))
            return at + strlen(quote);
    return at;
}

static bool is_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (unsigned char)letter >= 0x80;
}

static struct token token_after(struct token previous)
{
    static const char *const quotes[] = {"\"\"\"", "\"", "'"};
    const char *start = skip_comments(previous.end), *end = start;
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (starts_with(start, quotes[i]))
            return (struct token){start, skip_literal(start, quotes[i])};
    while (is_letter(*end))
        end++;
    return (struct token){start, end + (end == start && *start != '\0')};
}

static bool is(struct token token, const char *text)
{
    return (size_t)(token.end - token.start) == strlen(text) && starts_with(token.start, text);
}

/* From the keyword to the semicolon. */
static struct token read_package(struct pool *pool, struct token token, const char **package)
{
    char *out = POOL_NEW(pool, char, strlen(token.end) + 2);
    *package = out;
    for (token = token_after(token); is_letter(*token.start) || is(token, "."); token = token_after(token))
        out = is(token, ".") ? stpcpy(out, "/") : mempcpy(out, token.start, (size_t)(token.end - token.start));
    *out = '/';
    return token;
}

static bool declares_type(struct token before, struct token token)
{
    return !is(before, ".") && is_letter(*token_after(token).start) &&
           (is(token, "class") || is(token, "interface") || is(token, "enum") || is(token, "record"));
}

struct source_outline source_outline_read(struct pool *pool, const char *text)
{
    struct source_outline outline = {.package = ""};
    struct source_type type = {0}, *previous = NULL, **last = &outline.types;
    size_t depth = 0;
    bool is_compact = false; /* a method or a field stands outside any type, so all are members of an implicit class */
    bool is_member = false;  /* of the declaration in hand, if it turns out to be of no type */
    struct token before = {text, text};
    for (struct token token; !is(token = token_after(before), ""); before = token) {
        if (is(token, "{") || is(token, "("))
            depth++;
        else if ((is(token, "}") || is(token, ")")) && depth > 0)
            depth--;
        if (depth > 0)
            continue;
        if (is(token, "package") && *outline.package == '\0') {
            token = read_package(pool, token, &outline.package);
            is_member = false;
        }
        is_member |= token.start == skip_comments(text + type.start) && !is(token, "import") && !is(token, ";");
        type.is_public |= is(token, "public");
        if (type.name == NULL && declares_type(before, token)) {
            token = token_after(token);
            type.name = pool_string(pool, token.start, (size_t)(token.end - token.start));
        }
        if (!is(token, "}") && !is(token, ";"))
            continue;
        type.end = (size_t)(token.end - text);
        if (type.name != NULL) {
            previous = *last = POOL_NEW(pool, struct source_type, 1);
            *previous = type;
            last = &previous->next;
        } else if (previous != NULL && token.start == skip_comments(text + previous->end)) {
            previous->end = type.end; /* a stray semicolon, which javac may refuse without its type */
        }
        is_compact |= is_member && type.name == NULL;
        is_member = false;
        type = (struct source_type){.start = type.end};
    }
    if (is_compact)
        outline.types = NULL;
    return outline;
}
