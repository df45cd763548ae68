/* Call sites of javac's bootstraps, linked to classes from analysis/synthetic. */
#include "vm/execution/invoke/invoker.h"

#include <stdlib.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/string.h"

struct request {
    struct thread *thread;
    struct method *caller;
    uint32_t bci;
    struct pool scratch;
};

static struct synthetic_label new_label(struct request *request, const char *kind)
{
    const struct classfile *file = request->caller->class->file;
    struct vm *vm = request->thread->vm;
    const char *name = pool_format(&request->scratch, "%s$$%s", file->name, kind);
    if (vm->dialect.numbers_lambdas)
        name = pool_format(&request->scratch, "%s$%u", name, ++invoker_of(vm)->synthetic_count);
    return (struct synthetic_label){name, file->source_file, code_line_at(request->caller->info->code, request->bci)};
}

static struct class *define(struct request *request, struct class *host, struct bytes class_file)
{
    struct class *class = class_define_synthetic(request->thread, host, class_file, request->caller, request->bci);
    return class != NULL && class_initialize(request->thread, class) ? class : NULL;
}

static bool link_to_only_method(struct request *request, struct class *host, struct bytes class_file,
                                struct linkage *linkage)
{
    struct class *class = define(request, host, class_file);
    if (class != NULL)
        *linkage = (struct linkage){.kind = LINKAGE_CALL, .method = &class->methods[0], .is_direct = true};
    return class != NULL;
}

static bool link_lambda(struct request *request, const struct lambda_site *site, struct linkage *linkage)
{
    struct thread *thread = request->thread;
    struct class *host = request->caller->class;
    struct lambda_facts facts;
    if (!lambda_check(thread, host, site, &facts))
        return false;
    struct class *class =
        define(request, host, lambda_class_write(&request->scratch, new_label(request, "Lambda"), site, facts));
    if (class == NULL)
        return false;
    *linkage = (struct linkage){.kind = LINKAGE_LAMBDA, .lambda_class = class, .is_direct = true};
    if (class->field_count > 0)
        return true;
    struct object *instance = object_new(thread, class);
    if (instance == NULL)
        return false;
    linkage->kind = LINKAGE_CONSTANT;
    linkage->appendix = global_new_in(thread, class->group, instance);
    return true;
}

static bool link_record_method(struct request *request, const struct record_site *site, struct linkage *linkage)
{
    struct thread *thread = request->thread;
    struct class *record = request->caller->class;
    char *simple_name = NULL;
    if (site->method == RECORD_TO_STRING) {
        union value name = call_virtual(thread, "getSimpleName", "()Ljava/lang/String;",
                                        ARGUMENTS(value_object(class_mirror(record))));
        if (exception_pending(thread))
            return false;
        simple_name = string_to_modified_utf8(thread, name.object);
    }
    struct bytes class_file = record_class_write(&request->scratch, new_label(request, "Record"), site, simple_name,
                                                 record_text_style(thread->vm->known.string->file));
    free(simple_name);
    return link_to_only_method(request, record, class_file, linkage);
}

static bool link_site(struct request *request, uint16_t call_site, struct linkage *linkage)
{
    const struct class *host = request->caller->class;
    struct concat_site concat;
    if (concat_site_read(&request->scratch, host->file, call_site, &concat)) {
        struct bytes class_file = concat_class_write(&request->scratch, new_label(request, "Concat"), &concat);
        return link_to_only_method(request, request->thread->vm->known.string, class_file, linkage);
    }
    struct lambda_site lambda;
    if (lambda_site_read(host->file, call_site, &lambda))
        return link_lambda(request, &lambda, linkage);
    /* No other class can name a hidden one. */
    struct record_site record;
    return !host->is_hidden && record_site_read(host->file, call_site, &record) &&
           link_record_method(request, &record, linkage);
}

enum direct_outcome direct_link(struct thread *thread, struct method *caller, uint32_t bci, uint16_t call_site,
                                struct linkage *linkage)
{
    struct request request = {.thread = thread, .caller = caller, .bci = bci};
    bool is_linked = link_site(&request, call_site, linkage);
    pool_free(&request.scratch);
    if (is_linked)
        return DIRECT_LINKED;
    if (exception_pending(thread) && !exception_is(thread, "java/lang/LinkageError"))
        return DIRECT_FAILED;
    exception_take(thread);
    return DIRECT_DECLINED;
}
