/* What the readers of call sites share. */
#ifndef ANALYSIS_SYNTHETIC_BOOTSTRAP_H
#define ANALYSIS_SYNTHETIC_BOOTSTRAP_H

#include <string.h>

#include "analysis/synthetic/synthetic.h"

#define BOOTSTRAP_PREFIX "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"

static inline struct member_ref bootstrap_handle_target(const struct classfile *file, uint16_t handle)
{
    return classfile_member_ref(file, file->constants[handle].second);
}

/* Whether the site's bootstrap is this static method. Gives its static arguments. */
static inline bool bootstrap_matches(const struct classfile *file, uint16_t call_site, struct member_ref expected,
                                     struct constant_list *arguments)
{
    const struct bootstrap_method *bootstrap = &file->bootstraps[file->constants[call_site].first];
    struct member_ref target = bootstrap_handle_target(file, bootstrap->method_handle);
    *arguments = (struct constant_list){bootstrap->arguments, bootstrap->argument_count};
    return file->constants[bootstrap->method_handle].first == REF_INVOKE_STATIC &&
           strcmp(target.class_name, expected.class_name) == 0 && strcmp(target.name, expected.name) == 0 &&
           strcmp(target.descriptor, expected.descriptor) == 0;
}

/* Takes the first argument if it has the tag. Otherwise returns 0, which is no constant's index. */
static inline uint16_t bootstrap_take(const struct classfile *file, struct constant_list *rest, enum constant_tag tag)
{
    if (rest->count == 0 || !classfile_has_tag(file, rest->indexes[0], tag))
        return 0;
    rest->count--;
    return *rest->indexes++;
}

#endif
