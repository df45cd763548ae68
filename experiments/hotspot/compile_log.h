/* What C2 did, from the file that -XX:+LogCompilation writes. The format is not specified, so whatever is not
 * understood is passed over. Class names are dotted. */
#ifndef EXPERIMENTS_HOTSPOT_COMPILE_LOG_H
#define EXPERIMENTS_HOTSPOT_COMPILE_LOG_H

#include <stdbool.h>
#include <stdio.h>

#include "analysis/support/memory.h"

enum { LOG_MOST_DEPTH = 200 };

struct log_method {
    const char *class_name, *name, *descriptor;
    long bytecode_bytes;
};

struct log_receiver {
    const char *class_name; /* or NULL */
    long count;
};

/* A call that stays a call. */
struct log_refusal {
    const struct log_method *callee; /* NULL if there is none */
    const char *reason;              /* in C2's words */
    long count;                      /* in the profile */
    bool is_virtual;
    struct log_receiver receivers[2]; /* the most frequent */
};

enum branch_side { SIDE_TAKEN = 1, SIDE_NOT_TAKEN = 2 };

/* What the log says of one instruction. */
struct log_spot {
    long bci;
    bool is_call;                /* C2 came to a call here */
    struct log_frame *inlined;   /* a list */
    struct log_refusal refusal;  /* beside those, for other receivers */
    const char *intrinsic;       /* its id, or NULL */
    const char *eliminated_type; /* of an allocation that C2 removed, or NULL */
    bool builds_string;          /* C2 replaced a StringBuilder's calls by code of its own */
    unsigned unused_sides;       /* enum branch_side: by the profile */
    unsigned cut_sides;          /* those that lead back to the interpreter */
    struct log_spot *next;
};

/* A method as it was compiled, or inlined at one call. */
struct log_frame {
    const struct log_method *method;
    struct log_spot *spots;
    struct log_frame *caller, *next;
    struct log_spot *current; /* while it is read */
    unsigned depth;
};

/* A compilation that succeeded. */
struct log_unit {
    struct log_frame *root;
    long id;
    long osr_bci; /* the loop at which it is entered, or -1 */
    bool gave_up_analysis;
    struct log_unit *next; /* of the same method: whole ones first, and of those the latest */
};

struct compile_log;

enum log_span {
    LOG_END_OF_RUN, /* only the code that was still in use */
    LOG_WHOLE_RUN,
};

/* All but the tables is in `pool`. */
struct compile_log *compile_log_read(FILE *file, enum log_span span, struct pool *pool);
void compile_log_free(struct compile_log *log);

bool log_refusal_is_for_rarity(const struct log_refusal *refusal);

/* These return NULL when there is none. */
const struct log_unit *compile_log_units(const struct compile_log *log, const struct log_method *method);
struct log_spot *log_frame_spot(const struct log_frame *frame, long bci);
struct log_frame *log_spot_inlined(const struct log_spot *spot, const struct log_method *method);

#endif
