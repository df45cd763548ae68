/* Flows of static methods that are written as bytes and need no constant pool. */
#ifndef TESTS_UNIT_FLOW_ASSEMBLY_H
#define TESTS_UNIT_FLOW_ASSEMBLY_H

#include "analysis/flow/flow.h"

struct assembly {
    const char *descriptor;
    struct bytes bytecode;
    struct exception_entry handler; /* none when its range is empty */

    struct classfile file;
    struct member_info method;
    struct code_attribute code;
    struct escapade_error error;
};

enum { ASSEMBLY_LOCALS = 4, ASSEMBLY_STACK = 4 };

#define BYTECODE(...)                                                          \
    {                                                                          \
        (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}) \
    }

/* The operand of a branch. */
#define BY(offset) (uint8_t)((uint16_t)(offset) >> 8), (uint8_t)(offset)

static inline struct flow *assembly_flow(struct assembly *assembly)
{
    assembly->file = (struct classfile){.name = "T", .major_version = 49};
    assembly->code = (struct code_attribute){.max_stack = ASSEMBLY_STACK,
                                             .max_locals = ASSEMBLY_LOCALS,
                                             .bytecode = assembly->bytecode,
                                             .handlers = &assembly->handler,
                                             .handler_count = assembly->handler.end_bci > 0};
    assembly->method = (struct member_info){
        .access = ACC_STATIC, .name = "m", .descriptor = assembly->descriptor, .code = &assembly->code};
    return flow_build(&assembly->file, &assembly->method, &assembly->error);
}

#endif
