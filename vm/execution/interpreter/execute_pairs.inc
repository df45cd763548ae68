/* The pairs of fusion.h. Part of execute(). */
/* clang-format off */

#define LEAD_MOVE WORD(a) = WORD(b)
#define LEAD_CONST INT(a) = pc->value
#define LEAD_CONST_WIDE LONG(a) = pc[1].wide; pc++
#define LEAD_INT_ADD WORD(a) = WORD(b) + WORD(c)
#define LEAD_INT_ADD_CONST WORD(a) = WORD(b) + pc->id
#define LEAD_INT_SUB_CONST WORD(a) = WORD(b) - pc->id
#define LEAD_INT_AND_CONST WORD(a) = WORD(b) & pc->id
#define LEAD_I2C INT(a) = (uint16_t)INT(b)
#define LEAD_DOUBLE_MUL DOUBLE(a) = DOUBLE(b) * DOUBLE(c)
#define LEAD_GET_FIELD_BYTE GET_FIELD(int8_t, INT)
#define LEAD_GET_FIELD_WORD GET_FIELD(uint32_t, WORD)
#define LEAD_GET_FIELD_WIDE GET_FIELD(uint64_t, WIDE)
#define LEAD_PUT_FIELD_WORD PUT_FIELD(uint32_t, WORD)
#define LEAD_PUT_FIELD_REF PUT_REFERENCE_FIELD()
#define LEAD_GET_STATIC_BYTE INT(a) = +STATIC(int8_t)
#define LEAD_GET_STATIC_WORD WORD(a) = STATIC(uint32_t)
#define LEAD_GET_ELEMENT_BYTE GET_ELEMENT(int8_t, INT)
#define LEAD_GET_ELEMENT_CHAR GET_ELEMENT(uint16_t, INT)
#define LEAD_GET_ELEMENT_WORD GET_ELEMENT(uint32_t, WORD)
#define LEAD_ARRAY_LENGTH NEED_OBJECT(b); INT(a) = array_length(OBJECT(b))
#define LEAD_IF_CONST_EQ JUMP_IF(INT(a) == (int16_t)pc->b)
#define LEAD_IF_CONST_NE JUMP_IF(INT(a) != (int16_t)pc->b)
#define LEAD_IF_CONST_LT JUMP_IF(INT(a) < (int16_t)pc->b)
#define LEAD_IF_INT_EQ JUMP_IF(INT(a) == INT(b))
#define LEAD_IF_INT_NE JUMP_IF(INT(a) != INT(b))
#define LEAD_IF_INT_GE JUMP_IF(INT(a) >= INT(b))
#define LEAD_COUNT COUNT_DOWN()

/* This leaves all but its commonest case to the operation itself. */
#define LEAD_CHECK_CAST                                                    \
    if (WORD(b) != 0 && OBJECT(b)->class_id != pc->id)                     \
        goto do_CHECK_CAST;                                                \
    WORD(a) = WORD(b)
#define LEAD_INSTANCE_OF WORD(a) = IS_INSTANCE()

#define PAIR(leader, follower) OPERATION(leader##_THEN_##follower) { LEAD_##leader; pc++; goto do_##follower; }
#define PAIRS(leader) FOLLOWERS(PAIR, leader)
LEADERS(PAIRS)
