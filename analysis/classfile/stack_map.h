/* The encoding of the StackMapTable attribute (JVMS 4.7.4). */
#ifndef ANALYSIS_CLASSFILE_STACK_MAP_H
#define ANALYSIS_CLASSFILE_STACK_MAP_H

/* Each is the first of a range of frame types that ends at the next. */
enum map_frame_type {
    MAP_SAME = 0,
    MAP_ONE_OPERAND = 64,
    MAP_RESERVED = 128,
    MAP_ONE_OPERAND_EXTENDED = 247,
    MAP_CHOP = 248,
    MAP_SAME_EXTENDED = 251,
    MAP_APPEND = 252,
    MAP_FULL = 255,
};

/* The last two are followed by two bytes. */
enum map_item {
    ITEM_TOP,
    ITEM_INTEGER,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_NULL,
    ITEM_UNINITIALIZED_THIS,
    ITEM_OBJECT,
    ITEM_UNINITIALIZED,
};

#endif
