/* Where the supported JDKs expect different things of the machine. vm/library/boot/dialects.c has one for each. */
#ifndef VM_GROUND_DIALECT_H
#define VM_GROUND_DIALECT_H

#include <stdbool.h>
#include <stdint.h>

enum main_protocol { MAIN_STATIC, MAIN_ANY_IN_PREVIEW, MAIN_ANY };

struct dialect {
    enum main_protocol main_protocol;
    uint8_t backtrace_parts;     /* the length of the array that heads each chunk of a backtrace */
    uint8_t extended_attributes; /* the bit by which UnixNativeDispatcher learns that it has them */
    bool bootstraps_take_index;  /* linkCallSite and linkDynamicConstant are told the constant's */
    bool numbers_lambdas;        /* in the names of their classes */
    bool describes_missing_fields;
    bool describes_sealing;   /* which of a sealed class's conditions a subclass fails */
    bool selects_error_stubs; /* an interface call, like a virtual one, finds the stub for a missing method */
    bool monitors_pin;        /* a virtual thread keeps its carrier while it holds a monitor or waits for one */
};

#endif
