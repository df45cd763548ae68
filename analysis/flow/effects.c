/* What instructions do to types. */
#include "analysis/flow/passes.h"

#define ARITHMETIC(operation)                                                                          \
    [OP_I##operation] = {"II", 'I'}, [OP_L##operation] = {"JJ", 'J'}, [OP_F##operation] = {"FF", 'F'}, \
    [OP_D##operation] = {"DD", 'D'}
#define BITWISE(operation) [OP_I##operation] = {"II", 'I'}, [OP_L##operation] = {"JJ", 'J'}
#define SHIFT(operation) [OP_I##operation] = {"II", 'I'}, [OP_L##operation] = {"JI", 'J'}
#define COMPARISON(relation) [OP_IF##relation] = {"I", 0}, [OP_IF_ICMP##relation] = {"II", 0}

/* clang-format off */
const struct flow_effect flow_effects[OPCODE_COUNT] = {
    [OP_ACONST_NULL] = {"", 'L'}, [OP_SIPUSH] = {"", 'I'}, [OP_LCONST_0] = {"", 'J'}, [OP_LCONST_1] = {"", 'J'},
    [OP_FCONST_0] = {"", 'F'}, [OP_FCONST_1] = {"", 'F'}, [OP_FCONST_2] = {"", 'F'},
    [OP_DCONST_0] = {"", 'D'}, [OP_DCONST_1] = {"", 'D'},

    [OP_IALOAD] = {"LI", 'I'}, [OP_LALOAD] = {"LI", 'J'}, [OP_FALOAD] = {"LI", 'F'}, [OP_DALOAD] = {"LI", 'D'},
    [OP_AALOAD] = {"LI", 'L'}, [OP_BALOAD] = {"LI", 'B'}, [OP_CALOAD] = {"LI", 'C'}, [OP_SALOAD] = {"LI", 'S'},
    [OP_IASTORE] = {"LII", 0}, [OP_LASTORE] = {"LIJ", 0}, [OP_FASTORE] = {"LIF", 0}, [OP_DASTORE] = {"LID", 0},
    [OP_AASTORE] = {"LIL", 0}, [OP_BASTORE] = {"LIB", 0}, [OP_CASTORE] = {"LIC", 0}, [OP_SASTORE] = {"LIS", 0},

    ARITHMETIC(ADD), ARITHMETIC(SUB), ARITHMETIC(MUL), ARITHMETIC(DIV), ARITHMETIC(REM),
    BITWISE(AND), BITWISE(OR), BITWISE(XOR), SHIFT(SHL), SHIFT(SHR), SHIFT(USHR),
    [OP_INEG] = {"I", 'I'}, [OP_LNEG] = {"J", 'J'}, [OP_FNEG] = {"F", 'F'}, [OP_DNEG] = {"D", 'D'},

    [OP_I2L] = {"I", 'J'}, [OP_I2F] = {"I", 'F'}, [OP_I2D] = {"I", 'D'},
    [OP_L2I] = {"J", 'I'}, [OP_L2F] = {"J", 'F'}, [OP_L2D] = {"J", 'D'},
    [OP_F2I] = {"F", 'I'}, [OP_F2L] = {"F", 'J'}, [OP_F2D] = {"F", 'D'},
    [OP_D2I] = {"D", 'I'}, [OP_D2L] = {"D", 'J'}, [OP_D2F] = {"D", 'F'},
    [OP_I2B] = {"I", 'I'}, [OP_I2C] = {"I", 'I'}, [OP_I2S] = {"I", 'I'},

    [OP_LCMP] = {"JJ", 'I'}, [OP_FCMPL] = {"FF", 'I'}, [OP_FCMPG] = {"FF", 'I'},
    [OP_DCMPL] = {"DD", 'I'}, [OP_DCMPG] = {"DD", 'I'},
    COMPARISON(EQ), COMPARISON(NE), COMPARISON(LT), COMPARISON(GE), COMPARISON(GT), COMPARISON(LE),
    [OP_IF_ACMPEQ] = {"LL", 0}, [OP_IF_ACMPNE] = {"LL", 0}, [OP_IFNULL] = {"L", 0}, [OP_IFNONNULL] = {"L", 0},
    [OP_TABLESWITCH] = {"I", 0}, [OP_LOOKUPSWITCH] = {"I", 0},

    [OP_IRETURN] = {"I", 0}, [OP_LRETURN] = {"J", 0}, [OP_FRETURN] = {"F", 0}, [OP_DRETURN] = {"D", 0},
    [OP_ARETURN] = {"L", 0}, [OP_ATHROW] = {"L", 0},

    [OP_NEW] = {"", 'L'}, [OP_NEWARRAY] = {"I", 'L'}, [OP_ANEWARRAY] = {"I", 'L'}, [OP_ARRAYLENGTH] = {"L", 'I'},
    [OP_CHECKCAST] = {"L", 'L'}, [OP_INSTANCEOF] = {"L", 'I'}, [OP_MONITORENTER] = {"L", 0}, [OP_MONITOREXIT] = {"L", 0},
};
/* clang-format on */

const char *flow_constant_descriptor(const struct classfile *file, uint32_t index)
{
    static const char *const descriptors[CONSTANT_PACKAGE + 1] = {
        [CONSTANT_INTEGER] = "I",
        [CONSTANT_FLOAT] = "F",
        [CONSTANT_LONG] = "J",
        [CONSTANT_DOUBLE] = "D",
        [CONSTANT_CLASS] = "Ljava/lang/Class;",
        [CONSTANT_STRING] = "Ljava/lang/String;",
        [CONSTANT_METHOD_HANDLE] = "Ljava/lang/invoke/MethodHandle;",
        [CONSTANT_METHOD_TYPE] = "Ljava/lang/invoke/MethodType;",
    };
    if (index >= file->constant_count)
        return NULL;
    enum constant_tag tag = file->constants[index].tag;
    if (tag == CONSTANT_CLASS && file->major_version < 49)
        return NULL;
    return tag == CONSTANT_DYNAMIC ? classfile_member_ref(file, (uint16_t)index).descriptor : descriptors[tag];
}

static const struct shuffle {
    const char *order;
    unsigned split;
} shuffles[OP_SWAP + 1] = {
    [OP_POP] = {"", 0},          [OP_POP2] = {"", 0},          [OP_DUP] = {"00", 0},
    [OP_DUP_X1] = {"101", 1},    [OP_DUP_X2] = {"2012", 2},    [OP_DUP2] = {"0101", 0},
    [OP_DUP2_X1] = {"12012", 1}, [OP_DUP2_X2] = {"230123", 2}, [OP_SWAP] = {"10", 1},
};

const char *flow_shuffle_order(enum opcode opcode)
{
    return shuffles[opcode].order;
}

unsigned flow_shuffle_split(enum opcode opcode)
{
    return shuffles[opcode].split;
}
