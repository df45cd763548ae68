#include "analysis/classfile/opcodes.h"

#define AS_INFO(name, code, length, pops, pushes, flags) [code] = {#name, length, pops, pushes, flags},
const struct opcode_info opcode_table[OPCODE_COUNT] = {OPCODES(AS_INFO)};
