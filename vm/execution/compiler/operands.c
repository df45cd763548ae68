#include "vm/execution/compiler/operands.h"

#define GIVES(type, ...) ((struct operands){.result = (type), __VA_ARGS__})
#define READS(...) ((struct operands){__VA_ARGS__})

static struct operands of_integer_operation(enum value_type type, unsigned index)
{
    bool is_shift = index >= DO_INT_SHL - DO_INT_ADD && index <= DO_INT_USHR_CONST - DO_INT_ADD;
    return GIVES(type, .b = type, .c = index % 2 == 1 ? VALUE_NONE : is_shift ? VALUE_INT : type);
}

static struct operands of_conversion(enum operation operation)
{
    static const enum value_type types[][2] = {
        {VALUE_INT, VALUE_LONG},    {VALUE_INT, VALUE_FLOAT},   {VALUE_INT, VALUE_DOUBLE},  {VALUE_LONG, VALUE_FLOAT},
        {VALUE_LONG, VALUE_DOUBLE}, {VALUE_FLOAT, VALUE_INT},   {VALUE_FLOAT, VALUE_LONG},  {VALUE_FLOAT, VALUE_DOUBLE},
        {VALUE_DOUBLE, VALUE_INT},  {VALUE_DOUBLE, VALUE_LONG}, {VALUE_DOUBLE, VALUE_FLOAT}};
    return GIVES(types[operation - DO_I2L][1], .b = types[operation - DO_I2L][0]);
}

/* These are the same before and after resolution. */
static struct operands of_symbolic(const struct insn_origin *origin)
{
    enum value_type result = type_of_slots(origin->pushes);
    switch (origin->opcode) {
    case OP_PUTFIELD:
        return READS(.a = type_of_slots(origin->pops - 1U), .b = VALUE_INT);
    case OP_PUTSTATIC:
        return READS(.a = type_of_slots(origin->pops));
    case OP_MULTIANEWARRAY:
        return GIVES(result, .length_count = origin->pops);
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return GIVES(result, .argument_count = origin->pops);
    default:
        return GIVES(result, .b = type_of_slots(origin->pops));
    }
}

static enum value_type type_of_width(enum access_width width)
{
    return width == WIDTH_WIDE ? VALUE_LONG : VALUE_INT;
}

struct operands operands_of(const struct insn_origin *origin)
{
    enum operation operation = origin->operation;
    switch (operation) {
    case DO_MOVE:
    case DO_I2B ... DO_I2S:
    case DO_INT_NEG:
    case DO_ARRAY_LENGTH:
        return GIVES(VALUE_INT, .b = VALUE_INT);
    case DO_MOVE_WIDE:
    case DO_LONG_NEG:
        return GIVES(VALUE_LONG, .b = VALUE_LONG);
    case DO_CONST:
        return GIVES(VALUE_INT, .b = VALUE_NONE);
    case DO_CONST_LONG:
    case DO_CONST_WIDE:
        return GIVES(VALUE_LONG, .b = VALUE_NONE);
    case DO_INT_ADD ... DO_INT_XOR_CONST:
        return of_integer_operation(VALUE_INT, operation - DO_INT_ADD);
    case DO_LONG_ADD ... DO_LONG_XOR_CONST:
        return of_integer_operation(VALUE_LONG, operation - DO_LONG_ADD);
    case DO_FLOAT_ADD ... DO_FLOAT_REM:
        return GIVES(VALUE_FLOAT, .b = VALUE_FLOAT, .c = VALUE_FLOAT);
    case DO_DOUBLE_ADD ... DO_DOUBLE_REM:
        return GIVES(VALUE_DOUBLE, .b = VALUE_DOUBLE, .c = VALUE_DOUBLE);
    case DO_FLOAT_NEG:
        return GIVES(VALUE_FLOAT, .b = VALUE_FLOAT);
    case DO_DOUBLE_NEG:
        return GIVES(VALUE_DOUBLE, .b = VALUE_DOUBLE);
    case DO_I2L ... DO_D2F:
        return of_conversion(operation);
    case DO_LCMP:
        return GIVES(VALUE_INT, .b = VALUE_LONG, .c = VALUE_LONG);
    case DO_FCMPL ... DO_FCMPG:
        return GIVES(VALUE_INT, .b = VALUE_FLOAT, .c = VALUE_FLOAT);
    case DO_DCMPL ... DO_DCMPG:
        return GIVES(VALUE_INT, .b = VALUE_DOUBLE, .c = VALUE_DOUBLE);
    case DO_IF_INT_EQ ... DO_IF_INT_LE:
        return READS(.a = VALUE_INT, .b = VALUE_INT);
    case DO_IF_LONG_EQ ... DO_IF_LONG_LE:
        return READS(.a = VALUE_LONG, .b = VALUE_LONG);
    case DO_IF_FLOAT_EQ ... DO_IF_FLOAT_NOT_LE:
        return READS(.a = VALUE_FLOAT, .b = VALUE_FLOAT);
    case DO_IF_DOUBLE_EQ ... DO_IF_DOUBLE_NOT_LE:
        return READS(.a = VALUE_DOUBLE, .b = VALUE_DOUBLE);
    case DO_IF_CONST_EQ ... DO_IF_CONST_LE:
    case DO_SWITCH_DENSE ... DO_SWITCH_SPARSE:
    case DO_RETURN_WORD ... DO_RETURN_BOOLEAN:
    case DO_THROW:
    case DO_MONITOR_ENTER ... DO_MONITOR_EXIT:
    case DO_OBSERVE_LOAD ... DO_OBSERVE_LOCK:
        return READS(.a = VALUE_INT);
    case DO_RETURN_WIDE:
        return READS(.a = VALUE_LONG);
    case DO_GET_ELEMENT_BYTE ... DO_GET_ELEMENT_WIDE:
        return GIVES(type_of_width(operation - DO_GET_ELEMENT_BYTE), .b = VALUE_INT, .c = VALUE_INT);
    case DO_PUT_ELEMENT_BYTE ... DO_PUT_ELEMENT_REF:
        return READS(.a = type_of_width(operation - DO_PUT_ELEMENT_BYTE), .b = VALUE_INT, .c = VALUE_INT);
    case DO_GET_STATIC_BYTE ... DO_GET_STATIC_WIDE: /* which may be of a prologue */
        return GIVES(type_of_width(operation - DO_GET_STATIC_BYTE), .b = VALUE_NONE);
    case DO_GET_FIELD_BYTE ... DO_PUT_FIELD_REF:
    case DO_PUT_STATIC_BYTE ... DO_PUT_STATIC_REF:
    case DO_CHECK_CAST ... DO_CALL_CONSTANT:
    case DO_RESOLVE:
        return of_symbolic(origin);
    default:
        return READS(.a = VALUE_NONE);
    }
}
