/* Arithmetic that takes the processor an instruction or two and the library many. */
#include <math.h>
#include <string.h>

#include "vm/library/intrinsic/intrinsic.h"

static uint64_t bits_of(const union word *words)
{
    uint64_t bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

static double double_of(const union word *words)
{
    double value;
    memcpy(&value, words, sizeof value);
    return value;
}

/* Which NaN comes out is left to the library. */
static int64_t give_number(union word *words, double result)
{
    if (isnan(result))
        return INTRINSIC_DECLINED;
    memcpy(words, &result, sizeof result);
    return INTRINSIC_DONE;
}

INTRINSIC(int_leading_zeros)
{
    return words->u == 0 ? INTRINSIC_DECLINED : give_int(words, __builtin_clz(words->u));
}

INTRINSIC(int_trailing_zeros)
{
    return words->u == 0 ? INTRINSIC_DECLINED : give_int(words, __builtin_ctz(words->u));
}

INTRINSIC(int_bit_count)
{
    return give_int(words, __builtin_popcount(words->u));
}

INTRINSIC(long_leading_zeros)
{
    return bits_of(words) == 0 ? INTRINSIC_DECLINED : give_int(words, __builtin_clzll(bits_of(words)));
}

INTRINSIC(long_trailing_zeros)
{
    return bits_of(words) == 0 ? INTRINSIC_DECLINED : give_int(words, __builtin_ctzll(bits_of(words)));
}

INTRINSIC(long_bit_count)
{
    return give_int(words, __builtin_popcountll(bits_of(words)));
}

INTRINSIC(square_root)
{
    return give_number(words, sqrt(double_of(words)));
}

INTRINSIC(round_down)
{
    return give_number(words, floor(double_of(words)));
}

INTRINSIC(round_up)
{
    return give_number(words, ceil(double_of(words)));
}

/* The result is where the argument is. */
INTRINSIC(same_bits)
{
    (void)words;
    return INTRINSIC_DONE;
}

const struct intrinsic_class number_intrinsics[] = {
    {"java/lang/Double",
     (const struct intrinsic[]){
         {"doubleToRawLongBits", "(D)J", same_bits, MEANS_SAME_BITS},
         {"longBitsToDouble", "(J)D", same_bits, MEANS_SAME_BITS},
         {0},
     }},
    {"java/lang/Float",
     (const struct intrinsic[]){
         {"floatToRawIntBits", "(F)I", same_bits, MEANS_SAME_BITS},
         {"intBitsToFloat", "(I)F", same_bits, MEANS_SAME_BITS},
         {0},
     }},
    {"java/lang/Integer",
     (const struct intrinsic[]){
         {"numberOfLeadingZeros", "(I)I", int_leading_zeros, MEANS_NOTHING},
         {"numberOfTrailingZeros", "(I)I", int_trailing_zeros, MEANS_NOTHING},
         {"bitCount", "(I)I", int_bit_count, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/Long",
     (const struct intrinsic[]){
         {"numberOfLeadingZeros", "(J)I", long_leading_zeros, MEANS_NOTHING},
         {"numberOfTrailingZeros", "(J)I", long_trailing_zeros, MEANS_NOTHING},
         {"bitCount", "(J)I", long_bit_count, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/StrictMath", (const struct intrinsic[]){{"sqrt", "(D)D", square_root, MEANS_SQUARE_ROOT}, {0}}},
    {"java/lang/Math",
     (const struct intrinsic[]){
         {"sqrt", "(D)D", square_root, MEANS_SQUARE_ROOT},
         {"floor", "(D)D", round_down, MEANS_NOTHING},
         {"ceil", "(D)D", round_up, MEANS_NOTHING},
         {0},
     }},
    {0},
};
