/* A graph as text, for --show-compiled. */
#include <ctype.h>
#include <inttypes.h>

#include "vm/execution/compiler/passes/passes.h"

#define AS_NAME(name, traits) #name,
static const char *const kind_names[] = {NODE_KINDS(AS_NAME)};
static const char *const type_names[] = {"", "int", "long", "float", "double"};
static const char *const condition_names[] = {"==", "!=", "<", ">=", ">", "<=", "u<", "u>=", "u>", "u<="};
static const char *const width_names[] = {"byte", "char", "short", "word", "wide"};
static const char *const form_names[] = {"on the heap", "on the heap by context", "in a known frame", "by a walk",
                                         "at leisure"};

struct printer {
    UT_string *text;
    bool has_places;
};

static void print_value(const struct printer *printer, const struct node *value)
{
    if (value == NULL)
        utstring_printf(printer->text, " -");
    else if (value->kind == NODE_CONSTANT)
        utstring_printf(printer->text, " %" PRId64, value->constant);
    else if (value->kind == NODE_FRAME)
        utstring_printf(printer->text, " frame+%" PRId64, value->constant);
    else if (value->kind == NODE_VIRTUAL)
        utstring_printf(printer->text, " virtual(%s)", class_java_name(value->allocation->object.site->class));
    else if (printer->has_places)
        utstring_printf(printer->text, " v%u:%c%u", value->number, value->place < FIRST_SPILL_PLACE ? 'r' : 's',
                        value->place);
    else
        utstring_printf(printer->text, " v%u", value->number);
}

static void print_snapshot(const struct printer *printer, const struct snapshot *snapshot)
{
    const struct method *method = snapshot->scope->method;
    utstring_printf(printer->text, "  {%s.%s@%u", class_java_name(method->class), method->name,
                    code_bci_at(method->code, snapshot->pc));
    for (const struct saved_value *saved = snapshot->values; saved < snapshot->values + snapshot->value_count;
         saved++) {
        if (saved->holder == 0)
            utstring_printf(printer->text, ", +%u:", saved->offset);
        else
            utstring_printf(printer->text, ", object %u+%u:", saved->holder, saved->offset);
        print_value(printer, saved->value);
    }
    utstring_printf(printer->text, "}");
}

static void print_details(const struct printer *printer, const struct node *node)
{
    UT_string *text = printer->text;
    switch (node->kind) {
    case NODE_GUARD:
    case NODE_BRANCH:
    case NODE_SELECT:
        utstring_printf(text, " %s", condition_names[node->condition]);
        break;
    case NODE_NARROW:
    case NODE_LOAD:
    case NODE_STORE:
        utstring_printf(text, " %s", width_names[node->width]);
        break;
    case NODE_INSTANCE_OF:
    case NODE_CHECK_CAST:
        utstring_printf(text, " %s", class_java_name(node->class));
        break;
    case NODE_ALLOCATE:
        if (node->allocation->object.site != NULL)
            utstring_printf(text, " %s", class_java_name(node->allocation->object.site->class));
        utstring_printf(text, " %s", form_names[node->allocation->form]);
        break;
    default:
        break;
    }
    if (node->constant != 0 && node->kind != NODE_INCREMENT)
        utstring_printf(text, " [%" PRId64 "]", node->constant);
}

static void print_node(const struct printer *printer, const struct node *node)
{
    utstring_printf(printer->text, "   ");
    if (node->type != VALUE_NONE) {
        print_value(printer, node);
        utstring_printf(printer->text, " = %s", type_names[node->type]);
    }
    utstring_printf(printer->text, " ");
    for (const char *letter = kind_names[node->kind]; *letter != '\0'; letter++)
        utstring_printf(printer->text, "%c", tolower(*letter));
    print_details(printer, node);
    for (unsigned i = 0; i < node->input_count; i++)
        print_value(printer, node->inputs[i]);
    for (unsigned i = 0; node->next == NULL && node->kind != NODE_PHI && i < node->block->successor_count; i++)
        utstring_printf(printer->text, "%s b%u", i == 0 ? " ->" : ",", node->block->successors[i]->number);
    if (node->snapshot != NULL)
        print_snapshot(printer, node->snapshot);
    utstring_printf(printer->text, "\n");
}

char *print_graph(const struct graph *graph, const char *title, bool has_places)
{
    UT_string text;
    utstring_init(&text);
    struct printer printer = {&text, has_places};
    utstring_printf(&text, "%s\n", title);
    FOR_BLOCKS (block, graph) {
        utstring_reserve(&text, utstring_len(&text) / 2);
        utstring_printf(&text, "  b%u, frequency %.3g\n", block->number, block->frequency);
        FOR_NODES (phi, block->phis)
            print_node(&printer, phi);
        FOR_NODES (node, block->first)
            print_node(&printer, node);
    }
    return utstring_body(&text);
}
