#include "analysis/escape/model.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/synthetic/bootstrap.h"

static struct escape_method *new_model(struct escape *escape, struct escape_class *host, uint16_t call_site,
                                       enum method_model model)
{
    struct member_ref site = classfile_member_ref(host->file, call_site);
    struct escape_method *method = POOL_NEW(&escape->pool, struct escape_method, 1);
    *method = (struct escape_method){
        .class = host, .name = site.name, .descriptor = site.descriptor, .model = model, .call_site = call_site};
    return method;
}

static struct escape_class *invent_lambda_class(struct escape *escape, struct escape_class *host, uint16_t call_site,
                                                const struct lambda_site *lambda)
{
    struct pool scratch = {0};
    const char **interfaces = POOL_NEW(&scratch, const char *, lambda->markers.count + 2);
    const char *made = descriptor_result(lambda->call.descriptor);
    size_t count = 0;
    interfaces[count++] = pool_string(&scratch, made + 1, strlen(made) - 2);
    for (uint32_t i = 0; i < lambda->markers.count; i++)
        interfaces[count++] = classfile_text(host->file, lambda->markers.indexes[i]);
    if (lambda->is_serializable)
        interfaces[count++] = "java/io/Serializable";
    struct class_name *name = hierarchy_name(escape, pool_format(&scratch, "%s$$Lambda", host->name->text));
    struct escape_class *class = hierarchy_invent(escape, host, name, interfaces, count);
    class->lambda = new_model(escape, host, call_site, MODEL_LAMBDA);
    class->lambda->descriptor = lambda->signature;
    pool_free(&scratch);
    return class;
}

struct escape_class *model_lambda_class(struct escape *escape, struct escape_class *host, uint16_t call_site)
{
    if (host->lambdas == NULL)
        host->lambdas = POOL_NEW(&escape->pool, struct escape_class *, host->file->constant_count);
    struct lambda_site lambda;
    if (host->lambdas[call_site] == NULL && lambda_site_read(host->file, call_site, &lambda))
        host->lambdas[call_site] = invent_lambda_class(escape, host, call_site, &lambda);
    return host->lambdas[call_site];
}

bool model_lambda_implements(const struct escape_method *lambda, const char *name, const char *descriptor)
{
    if (strcmp(lambda->name, name) != 0)
        return false;
    if (strcmp(lambda->descriptor, descriptor) == 0)
        return true;
    struct lambda_site site = {0};
    lambda_site_read(lambda->class->file, lambda->call_site, &site);
    for (uint32_t i = 0; i < site.bridges.count; i++)
        if (strcmp(classfile_text(lambda->class->file, site.bridges.indexes[i]), descriptor) == 0)
            return true;
    return false;
}

static const struct escape_field *captured_field(const struct builder *builder, uint16_t call_site, unsigned index)
{
    return field_captured(builder->escape, builder->method->class, call_site, (uint16_t)(index + 1));
}

static uint32_t make_lambda(struct builder *builder, uint16_t call_site, const uint32_t *captured, unsigned count)
{
    const char *made = descriptor_result(classfile_member_ref(builder->method->class->file, call_site).descriptor);
    char *name = memory_format("%.*s", (int)strlen(made) - 2, made + 1);
    struct class_name *interface = hierarchy_name(builder->escape, name);
    free(name);
    uint32_t lambda =
        builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = interface, .constant = call_site});
    for (unsigned i = 0; i < count; i++)
        if (captured[i] != NO_VALUE)
            builder_store(builder, lambda, captured_field(builder, call_site, i), call_site, captured[i]);
    return lambda;
}

/* A box holds no reference, so it matters only as an allocation of its own. A run sees that in the written class. */
static uint32_t box_result(struct builder *builder, const struct lambda_site *lambda, uint32_t result)
{
    enum java_type type = descriptor_type(descriptor_result(lambda->implementation.descriptor));
    if (builder->escape->world.is_running || type == TYPE_REFERENCE || type == TYPE_VOID ||
        descriptor_type(descriptor_result(lambda->signature)) != TYPE_REFERENCE)
        return result;
    const char *descriptor = pool_format(&builder->escape->pool, "(%c)L%s;", type, type_wrapper(type));
    return builder_call(builder, CALL_STATIC, (struct member_ref){type_wrapper(type), "valueOf", descriptor},
                        (uint32_t[]){NO_VALUE});
}

static void build_lambda(struct builder *builder)
{
    struct lambda_site lambda;
    if (!lambda_site_read(builder->method->class->file, builder->method->call_site, &lambda))
        return;
    uint32_t arguments[MOST_ARGUMENTS];
    unsigned count = 0;
    if (lambda.kind == REF_NEW_INVOKE_SPECIAL) {
        struct class_name *class = hierarchy_name(builder->escape, lambda.implementation.class_name);
        arguments[count++] = builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = class});
        builder_move(builder, RETURNED_VALUE, arguments[0]);
    }
    for (unsigned i = 0, captured = descriptor_parameter_count(lambda.call.descriptor); i < captured; i++)
        arguments[count++] =
            builder_load(builder, FIRST_PARAMETER, captured_field(builder, builder->method->call_site, i), 0);
    for (unsigned i = 1; i < builder->parameter_count; i++)
        arguments[count++] = FIRST_PARAMETER + i;
    enum call_kind kind = lambda.kind == REF_INVOKE_STATIC ? CALL_STATIC : CALL_SPECIAL;
    if (lambda.kind == REF_INVOKE_VIRTUAL || lambda.kind == REF_INVOKE_INTERFACE)
        kind = CALL_VIRTUAL;
    uint32_t result = builder_call(builder, kind, lambda.implementation, arguments);
    builder_move(builder, RETURNED_VALUE, box_result(builder, &lambda, result));
}

static const struct member_ref string_value_of = {"java/lang/String", "valueOf",
                                                  "(Ljava/lang/Object;)Ljava/lang/String;"};

/* The result takes over the bytes of an operand when all else is empty. */
static bool concat_may_share(const struct escape_method *model)
{
    struct pool scratch = {0};
    struct concat_site site = {0};
    concat_site_read(&scratch, model->class->file, model->call_site, &site);
    bool may_share = site.part_count <= 2;
    for (unsigned i = 0; i < site.part_count; i++)
        may_share &= site.parts[i].text == NULL;
    pool_free(&scratch);
    return may_share;
}

static void build_concat(struct builder *builder)
{
    struct class_name *string = hierarchy_name(builder->escape, "java/lang/String");
    uint32_t result = builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = string});
    struct escape_class *class = hierarchy_find(builder->escape, NULL, string);
    const struct escape_field *bytes = class != NULL ? field_find(builder->escape, class, "value", "[B") : NULL;
    if (bytes != NULL && !builder->escape->world.is_running) {
        struct class_name *array = hierarchy_name(builder->escape, "[B");
        builder_store(builder, result, bytes, 0,
                      builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = array}));
    }
    uint32_t part = FIRST_PARAMETER;
    bool may_share = bytes != NULL && concat_may_share(builder->method);
    for (const char *type = builder->method->descriptor + 1; *type != ')'; type = descriptor_next(type), part++) {
        if (descriptor_type(type) != TYPE_REFERENCE)
            continue;
        uint32_t text = builder_call(builder, CALL_STATIC, string_value_of, &part);
        if (may_share)
            builder_store(builder, result, bytes, 0, builder_load(builder, text, bytes, 0));
    }
    builder_move(builder, RETURNED_VALUE, result);
}

static uint32_t add_unknown(struct builder *builder, enum operation_kind kind, uint16_t call_site, uint32_t source)
{
    return builder_define(
        builder,
        (struct operation){.kind = kind, .cause = CAUSE_DYNAMIC_CALL, .source = source, .constant = call_site});
}

#define OBJECT "Ljava/lang/Object;"

static const struct member_ref component_callees[] = {
    [RECORD_EQUALS] = {"java/util/Objects", "equals", "(" OBJECT OBJECT ")Z"},
    [RECORD_HASH_CODE] = {"java/util/Objects", "hashCode", "(" OBJECT ")I"},
    [RECORD_TO_STRING] = {"java/util/Objects", "toString", "(" OBJECT ")Ljava/lang/String;"},
};

static const struct member_ref string_format = {"java/lang/String", "format",
                                                "(Ljava/lang/String;[" OBJECT ")Ljava/lang/String;"};

static void build_record_method(struct builder *builder)
{
    const struct classfile *file = builder->method->class->file;
    struct record_site site = {0};
    record_site_read(file, builder->method->call_site, &site);
    uint32_t texts = NO_VALUE;
    struct class_name *string = hierarchy_name(builder->escape, "java/lang/String");
    const struct escape_class *library = hierarchy_find(builder->escape, NULL, string);
    if (site.method == RECORD_TO_STRING && library != NULL && record_text_style(library->file) == RECORD_CONCATENATED) {
        builder_move(builder, RETURNED_VALUE,
                     builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = string}));
    } else if (site.method == RECORD_TO_STRING) {
        struct class_name *array = hierarchy_name(builder->escape, "[Ljava/lang/String;");
        texts = builder_define(builder, (struct operation){.kind = DO_ALLOCATE, .class = array});
        builder_move(builder, RETURNED_VALUE,
                     builder_call(builder, CALL_STATIC, string_format, (uint32_t[]){NO_VALUE, texts}));
    }
    for (unsigned i = 0; i < site.getters.count; i++) {
        uint16_t component = file->constants[site.getters.indexes[i]].second;
        if (descriptor_type(classfile_member_ref(file, component).descriptor) != TYPE_REFERENCE)
            continue;
        uint32_t values[2] = {NO_VALUE, NO_VALUE};
        for (unsigned k = 0; k < builder->parameter_count; k++)
            values[k] = builder_load(builder, FIRST_PARAMETER + k, NULL, component);
        uint32_t result = builder_call(builder, CALL_STATIC, component_callees[site.method], values);
        if (texts != NO_VALUE)
            builder_store(builder, texts, builder->escape->element, 0, result);
    }
}

#define SWITCH_BOOTSTRAP(name)                                                                      \
    (struct member_ref)                                                                             \
    {                                                                                               \
        "java/lang/runtime/SwitchBootstraps", name,                                                 \
            BOOTSTRAP_PREFIX "Ljava/lang/invoke/MethodType;[" OBJECT ")Ljava/lang/invoke/CallSite;" \
    }

static bool is_switch(const struct classfile *file, uint16_t call_site, struct constant_list *labels)
{
    const char *descriptor = classfile_member_ref(file, call_site).descriptor;
    return (bootstrap_matches(file, call_site, SWITCH_BOOTSTRAP("typeSwitch"), labels) ||
            bootstrap_matches(file, call_site, SWITCH_BOOTSTRAP("enumSwitch"), labels)) &&
           descriptor_type(descriptor + 1) == TYPE_REFERENCE &&
           descriptor_type(descriptor_result(descriptor)) == TYPE_INT;
}

/* A switch only tests its operand, but asks a Number for its value to compare that with an integer label. */
static void build_switch(struct builder *builder)
{
    const struct classfile *file = builder->method->class->file;
    struct constant_list labels;
    is_switch(file, builder->method->call_site, &labels);
    uint32_t i = 0;
    while (i < labels.count && !classfile_has_tag(file, labels.indexes[i], CONSTANT_INTEGER))
        i++;
    if (i < labels.count)
        builder_call(builder, CALL_VIRTUAL, (struct member_ref){"java/lang/Number", "intValue", "()I"},
                     (uint32_t[]){FIRST_PARAMETER});
}

static void build_any_target(struct builder *builder)
{
    uint32_t arguments[MOST_ARGUMENTS] = {FIRST_PARAMETER};
    unsigned count = 1;
    for (; count < builder->parameter_count; count++)
        arguments[count] = FIRST_PARAMETER + count;
    builder->stable_parameters &= ~1U;
    builder_move(builder, RETURNED_VALUE, builder_call_any_target(builder, builder->method->dispatch, arguments));
}

void model_build(struct builder *builder)
{
    static void (*const builders[])(struct builder *) = {
        [MODEL_LAMBDA] = build_lambda, [MODEL_CONCAT] = build_concat,         [MODEL_RECORD] = build_record_method,
        [MODEL_SWITCH] = build_switch, [MODEL_ANY_TARGET] = build_any_target,
    };
    builders[builder->method->model](builder);
}

static enum method_model model_of(const struct classfile *file, uint16_t call_site)
{
    if (lambda_site_read(file, call_site, &(struct lambda_site){0}))
        return MODEL_LAMBDA;
    if (record_site_read(file, call_site, &(struct record_site){0}))
        return MODEL_RECORD;
    if (is_switch(file, call_site, &(struct constant_list){0}))
        return MODEL_SWITCH;
    struct pool scratch = {0};
    bool is_concat = concat_site_read(&scratch, file, call_site, &(struct concat_site){0});
    pool_free(&scratch);
    return is_concat ? MODEL_CONCAT : MODEL_NONE;
}

bool model_is_direct(const struct classfile *file, uint16_t call_site)
{
    enum method_model model = model_of(file, call_site);
    return model != MODEL_NONE && model != MODEL_SWITCH;
}

uint32_t model_call_site(struct builder *builder, uint16_t call_site, const uint32_t *arguments)
{
    struct escape_class *host = builder->method->class;
    unsigned count = descriptor_parameter_count(classfile_member_ref(host->file, call_site).descriptor);
    enum method_model model = builder->method->has_foreign_linkage ? MODEL_NONE : model_of(host->file, call_site);
    if (model == MODEL_LAMBDA)
        return make_lambda(builder, call_site, arguments, count);
    if (model != MODEL_NONE)
        return builder_call_model(builder, new_model(builder->escape, host, call_site, model), arguments);
    for (unsigned i = 0; i < count; i++)
        add_unknown(builder, DO_PUBLISH, call_site, arguments[i]);
    return add_unknown(builder, DO_FOREIGN, call_site, NO_VALUE);
}
