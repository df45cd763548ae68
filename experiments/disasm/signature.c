#include "experiments/disasm/signature.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/limits.h"

struct speller {
    const char *next;
    UT_string text;
    unsigned depth;
};

static bool spell_type(struct speller *speller);

static bool accept(struct speller *speller, char letter)
{
    bool is_there = *speller->next == letter;
    speller->next += is_there;
    return is_there;
}

static bool say(struct speller *speller, const char *words)
{
    utstring_printf(&speller->text, "%s", words);
    return true;
}

static bool spell_name(struct speller *speller)
{
    size_t length = strcspn(speller->next, ".;[<>:");
    size_t start = utstring_len(&speller->text);
    utstring_bincpy(&speller->text, speller->next, length);
    for (char *slash = utstring_body(&speller->text) + start; (slash = strchr(slash, '/')) != NULL;)
        *slash = '.';
    speller->next += length;
    return length > 0;
}

/* Spells items up to `end`, which is consumed unless it is the end of the text. */
static bool spell_list(struct speller *speller, bool (*spell_item)(struct speller *), char end)
{
    for (const char *separator = ""; *speller->next != end; separator = ", ")
        if (!say(speller, separator) || !spell_item(speller))
            return false;
    speller->next += end != '\0';
    return true;
}

static bool spell_bracketed(struct speller *speller, bool (*spell_item)(struct speller *))
{
    return !accept(speller, '<') || (say(speller, "<") && spell_list(speller, spell_item, '>') && say(speller, ">"));
}

static bool spell_argument(struct speller *speller)
{
    if (accept(speller, '*'))
        return say(speller, "?");
    if (accept(speller, '+'))
        say(speller, "? extends ");
    else if (accept(speller, '-'))
        say(speller, "? super ");
    return spell_type(speller);
}

static bool spell_class(struct speller *speller)
{
    do {
        if (!spell_name(speller) || !spell_bracketed(speller, spell_argument))
            return false;
    } while (accept(speller, '.') && say(speller, "."));
    return accept(speller, ';');
}

static bool spell_element(struct speller *speller)
{
    if (accept(speller, 'L'))
        return spell_class(speller);
    if (accept(speller, 'T'))
        return spell_name(speller) && accept(speller, ';');
    const char *keyword = type_keyword(descriptor_type(speller->next));
    return keyword != NULL && accept(speller, *speller->next) && say(speller, keyword);
}

static bool spell_type(struct speller *speller)
{
    size_t dimensions = strspn(speller->next, "[");
    speller->next += dimensions;
    if (++speller->depth > LIMIT_NESTING || !spell_element(speller))
        return false;
    speller->depth--;
    while (dimensions-- > 0)
        say(speller, "[]");
    return true;
}

static bool spell_type_parameter(struct speller *speller)
{
    if (!spell_name(speller))
        return false;
    for (const char *word = " extends "; accept(speller, ':');) {
        if (*speller->next == ':') /* no class among the bounds */
            continue;
        if (!say(speller, word) || !spell_type(speller))
            return false;
        word = " & ";
    }
    return true;
}

static bool spell_supertype_or_thrown(struct speller *speller)
{
    accept(speller, '^');
    return spell_type(speller);
}

static bool cut(struct speller *speller, struct pool *pool, const char **part)
{
    *part = pool_string(pool, utstring_body(&speller->text), utstring_len(&speller->text));
    utstring_clear(&speller->text);
    return true;
}

bool signature_spell(struct pool *pool, const char *text, struct signature *signature)
{
    struct speller speller = {.next = text};
    utstring_init(&speller.text);
    bool is_well_formed =
        spell_bracketed(&speller, spell_type_parameter) && cut(&speller, pool, &signature->type_parameters) &&
        (!accept(&speller, '(') || spell_list(&speller, spell_type, ')')) &&
        cut(&speller, pool, &signature->parameters) && spell_type(&speller) && cut(&speller, pool, &signature->type) &&
        spell_list(&speller, spell_supertype_or_thrown, '\0') && cut(&speller, pool, &signature->rest);
    utstring_done(&speller.text);
    return is_well_formed;
}
