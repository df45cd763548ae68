/* The obstacles in words, each with what the user could change. */
#ifndef EXPERIMENTS_HOTSPOT_WORDING_H
#define EXPERIMENTS_HOTSPOT_WORDING_H

#include "experiments/hotspot/obstacle.h"

struct finding {
    const struct evidence *evidence;
    enum hazard hazard;
    struct place at;
    const char *type;                /* of the sampled object */
    const struct allocation *holder; /* NULL if the hazard is the object's own */
    const struct log_method *root;   /* of the unit */
    const struct log_method *caller; /* of the root, or NULL */
    struct place call;               /* of the root, if C2 compiled the caller */
    const char *call_advice;         /* if a library allocates it: for the user's call of that library */
    bool is_on_unused_path;
};

struct obstacle wording_of_hazard(const struct finding *finding);

/* Sizes are in bytes. */
struct obstacle wording_of_sizes(double least_size, double most_size);
struct obstacle wording_of_long_array(double size);
struct obstacle wording_of_built_string(void);

struct obstacle wording_of_stack_trace(void);
struct obstacle wording_of_native(const struct log_method *method);
struct obstacle wording_of_uncompiled(const struct log_method *method, bool is_removed_once_compiled);
struct obstacle wording_of_bailout(const struct log_method *method);
struct obstacle wording_of_unknown(void);

#endif
