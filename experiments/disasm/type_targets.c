/* Where a type annotation applies (JVMS 4.7.20). */
#include "experiments/disasm/listing.h"

enum { LOCAL_VARIABLE = 0x40, RESOURCE_VARIABLE = 0x41, STEP_TYPE_ARGUMENT = 3 };

static const struct target {
    const char *name;
    struct target_field {
        const char *name;
        bool is_byte;
    } fields[2];
} targets[UINT8_MAX + 1] = {
    [0x00] = {"CLASS_TYPE_PARAMETER", {{"param_index", true}}},
    [0x01] = {"METHOD_TYPE_PARAMETER", {{"param_index", true}}},
    [0x10] = {"CLASS_EXTENDS", {{"type_index", false}}},
    [0x11] = {"CLASS_TYPE_PARAMETER_BOUND", {{"param_index", true}, {"bound_index", true}}},
    [0x12] = {"METHOD_TYPE_PARAMETER_BOUND", {{"param_index", true}, {"bound_index", true}}},
    [0x13] = {.name = "FIELD"},
    [0x14] = {.name = "METHOD_RETURN"},
    [0x15] = {.name = "METHOD_RECEIVER"},
    [0x16] = {"METHOD_FORMAL_PARAMETER", {{"param_index", true}}},
    [0x17] = {"THROWS", {{"type_index", false}}},
    [LOCAL_VARIABLE] = {.name = "LOCAL_VARIABLE"},
    [RESOURCE_VARIABLE] = {.name = "RESOURCE_VARIABLE"},
    [0x42] = {"EXCEPTION_PARAMETER", {{"exception_index", false}}},
    [0x43] = {"INSTANCEOF", {{"offset", false}}},
    [0x44] = {"NEW", {{"offset", false}}},
    [0x45] = {"CONSTRUCTOR_REFERENCE", {{"offset", false}}},
    [0x46] = {"METHOD_REFERENCE", {{"offset", false}}},
    [0x47] = {"CAST", {{"offset", false}, {"type_index", true}}},
    [0x48] = {"CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT", {{"offset", false}, {"type_index", true}}},
    [0x49] = {"METHOD_INVOCATION_TYPE_ARGUMENT", {{"offset", false}, {"type_index", true}}},
    [0x4a] = {"CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT", {{"offset", false}, {"type_index", true}}},
    [0x4b] = {"METHOD_REFERENCE_TYPE_ARGUMENT", {{"offset", false}, {"type_index", true}}},
};

static void spell_ranges(UT_string *text, struct reader *body)
{
    utstring_printf(text, ", {");
    for (unsigned i = 0, count = reader_u2(body); i < count && reader_has(body, 6); i++) {
        unsigned start_bci = reader_u2(body);
        unsigned length = reader_u2(body);
        utstring_printf(text, "%sstart_pc=%u, length=%u, index=%u", i > 0 ? "; " : "", start_bci, length,
                        reader_u2(body));
    }
    utstring_printf(text, "}");
}

static void spell_path(UT_string *text, struct reader *body)
{
    static const char *const steps[] = {"ARRAY", "INNER_TYPE", "WILDCARD", [STEP_TYPE_ARGUMENT] = "TYPE_ARGUMENT"};
    for (unsigned i = 0, count = reader_u1(body); i < count; i++) {
        unsigned kind = reader_u1(body);
        unsigned argument = reader_u1(body);
        utstring_printf(text, "%s%s", i > 0 ? ", " : ", location=[", kind < COUNT_OF(steps) ? steps[kind] : "UNKNOWN");
        if (kind == STEP_TYPE_ARGUMENT)
            utstring_printf(text, "(%u)", argument);
        if (i + 1 == count)
            utstring_printf(text, "]");
    }
}

const char *listing_type_target(struct listing *listing, struct reader *body)
{
    unsigned code = reader_u1(body);
    const struct target *target = &targets[code];
    UT_string text;
    utstring_init(&text);
    utstring_printf(&text, ": %s", target->name != NULL ? target->name : "UNKNOWN");
    for (size_t i = 0; i < COUNT_OF(target->fields) && target->fields[i].name != NULL; i++)
        utstring_printf(&text, ", %s=%u", target->fields[i].name,
                        target->fields[i].is_byte ? reader_u1(body) : reader_u2(body));
    if (code == LOCAL_VARIABLE || code == RESOURCE_VARIABLE)
        spell_ranges(&text, body);
    spell_path(&text, body);
    const char *result = pool_string(&listing->pool, utstring_body(&text), utstring_len(&text));
    utstring_done(&text);
    return result;
}
