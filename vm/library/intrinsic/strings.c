/* Strings, builders, and conversions between their bytes and chars. */
#include <string.h>

#include "vm/library/intrinsic/intrinsic.h"

enum coder { LATIN1, UTF16 }; /* also the log of a character's size */
enum { LAST_ASCII = 0x7f, LAST_LATIN1 = 0xff, HASH_FACTOR = 31 };

struct text {
    uint8_t *bytes;
    int32_t length; /* in characters */
    enum coder coder;
};

/* Unsafe can make a string that has no bytes. */
static inline bool is_string(const struct vm *vm, jref string)
{
    return string != 0 && OBJECT_FIELD(const jref, object_at(vm->base, string), vm->known.string_value) != 0;
}

static inline struct text text_of(const struct vm *vm, jref string)
{
    const struct object *object = object_at(vm->base, string);
    struct object *value = object_at(vm->base, OBJECT_FIELD(const jref, object, vm->known.string_value));
    enum coder coder = OBJECT_FIELD(const uint8_t, object, vm->known.string_coder);
    return (struct text){ARRAY_ELEMENTS(uint8_t, value), array_length(value) >> coder, coder};
}

static inline int32_t character_at(struct text text, int32_t index)
{
    return text.coder == LATIN1 ? text.bytes[index] : ((const uint16_t *)text.bytes)[index];
}

INTRINSIC(string_length)
{
    return is_string(vm, words[0].ref) ? give_int(words, text_of(vm, words[0].ref).length) : INTRINSIC_DECLINED;
}

INTRINSIC(string_coder)
{
    return give_int(words, OBJECT_FIELD(const uint8_t, object_at(vm->base, words[0].ref), vm->known.string_coder));
}

INTRINSIC(string_is_latin1)
{
    string_coder(vm, words);
    return give_int(words, words[0].i == LATIN1);
}

INTRINSIC(string_char_at)
{
    if (!is_string(vm, words[0].ref))
        return INTRINSIC_DECLINED;
    struct text text = text_of(vm, words[0].ref);
    return words[1].u < (uint32_t)text.length ? give_int(words, character_at(text, words[1].i)) : INTRINSIC_DECLINED;
}

/* A hash of 0 is recorded in another field, which the bytecode sees to. */
INTRINSIC(string_hash_code)
{
    uint32_t *hash = &OBJECT_FIELD(uint32_t, object_at(vm->base, words[0].ref), vm->known.string_hash);
    if (*hash != 0)
        return give_int(words, (int32_t)*hash);
    if (!is_string(vm, words[0].ref) ||
        OBJECT_FIELD(const bool, object_at(vm->base, words[0].ref), vm->known.string_hash_is_zero))
        return INTRINSIC_DECLINED;
    struct text text = text_of(vm, words[0].ref);
    uint32_t sum = 0;
    for (int32_t i = 0; i < text.length; i++)
        sum = sum * HASH_FACTOR + (uint32_t)character_at(text, i);
    *hash = sum;
    return sum == 0 ? INTRINSIC_DECLINED : give_int_after(words, (int32_t)sum, work_of_loop((size_t)text.length));
}

INTRINSIC(string_equals)
{
    jref self = words[0].ref, other = words[1].ref;
    if (self == other || !object_is_instance(object_or_null(vm->base, other), vm->known.string))
        return give_int(words, self == other);
    if (!is_string(vm, self) || !is_string(vm, other))
        return INTRINSIC_DECLINED;
    struct text left = text_of(vm, self), right = text_of(vm, other);
    if (left.coder != right.coder || left.length != right.length)
        return give_int(words, false);
    return give_equality(words, left.bytes, right.bytes, (size_t)left.length << left.coder);
}

INTRINSIC(string_compare_to)
{
    if (!is_string(vm, words[0].ref) || !is_string(vm, words[1].ref))
        return INTRINSIC_DECLINED;
    struct text left = text_of(vm, words[0].ref), right = text_of(vm, words[1].ref);
    int32_t common = left.length < right.length ? left.length : right.length;
    for (int32_t i = 0; i < common; i++)
        if (character_at(left, i) != character_at(right, i))
            return give_int_after(words, character_at(left, i) - character_at(right, i), work_of_loop((size_t)i));
    return give_int_after(words, left.length - right.length, work_of_loop((size_t)common));
}

INTRINSIC(string_starts_with)
{
    if (!is_string(vm, words[0].ref) || !is_string(vm, words[1].ref))
        return INTRINSIC_DECLINED;
    struct text text = text_of(vm, words[0].ref), prefix = text_of(vm, words[1].ref);
    int32_t start = words[2].i;
    if (text.coder != LATIN1 || prefix.coder != LATIN1)
        return INTRINSIC_DECLINED;
    if (start < 0 || start > text.length - prefix.length)
        return give_int(words, false);
    return give_equality(words, text.bytes + start, prefix.bytes, (size_t)prefix.length);
}

/* getBytes(target, start, coder) */
INTRINSIC(string_get_bytes)
{
    if (!is_string(vm, words[0].ref))
        return INTRINSIC_DECLINED;
    struct text text = text_of(vm, words[0].ref);
    uint8_t *target = ELEMENTS_WITHIN(uint8_t, words[1].ref, words[2].i, text.length);
    if (target == NULL || text.coder != LATIN1 || words[3].i != LATIN1)
        return INTRINSIC_DECLINED;
    memmove(target, text.bytes, (size_t)text.length);
    return work_of_block((size_t)text.length);
}

static inline int32_t *builder_count(const struct vm *vm, jref builder)
{
    return &OBJECT_FIELD(int32_t, object_at(vm->base, builder), vm->known.builder_count);
}

/* Where `count` more characters go, or NULL if the builder must grow or is not in Latin-1. */
static inline uint8_t *builder_end(const struct vm *vm, jref builder, int32_t count)
{
    const struct object *object = object_at(vm->base, builder);
    if (OBJECT_FIELD(const uint8_t, object, vm->known.builder_coder) != LATIN1)
        return NULL;
    return ELEMENTS_WITHIN(uint8_t, OBJECT_FIELD(const jref, object, vm->known.builder_value),
                           *builder_count(vm, builder), count);
}

INTRINSIC(builder_append_char)
{
    uint8_t *end = builder_end(vm, words[0].ref, 1);
    if (end == NULL || words[1].u > LAST_LATIN1)
        return INTRINSIC_DECLINED;
    *end = (uint8_t)words[1].u;
    ++*builder_count(vm, words[0].ref);
    return INTRINSIC_DONE;
}

INTRINSIC(builder_append_string)
{
    if (!is_string(vm, words[1].ref))
        return INTRINSIC_DECLINED;
    struct text text = text_of(vm, words[1].ref);
    uint8_t *end = builder_end(vm, words[0].ref, text.length);
    if (end == NULL || text.coder != LATIN1)
        return INTRINSIC_DECLINED;
    memcpy(end, text.bytes, (size_t)text.length);
    *builder_count(vm, words[0].ref) += text.length;
    return work_of_block((size_t)text.length);
}

static int64_t give_position(union word *words, const uint8_t *array, const uint8_t *found, int64_t work_ns)
{
    return give_int_after(words, found == NULL ? -1 : (int32_t)(found - array), work_ns);
}

/* indexOfChar(bytes, character, start, end) */
INTRINSIC(latin1_index_of_char)
{
    int32_t start = words[2].i, end = words[3].i;
    const uint8_t *bytes = ELEMENTS_WITHIN(uint8_t, words[0].ref, 0, end);
    if (bytes == NULL || start < 0 || start > end)
        return INTRINSIC_DECLINED;
    const uint8_t *from = bytes + start, *found = memchr(from, (uint8_t)words[1].u, (size_t)(end - start));
    return give_position(words, bytes, found, work_of_block((size_t)((found != NULL ? found : bytes + end) - from)));
}

/* lastIndexOf(bytes, character, last) */
INTRINSIC(latin1_last_index_of_char)
{
    int32_t length = length_of(vm, words[0].ref), end = words[2].i < length ? words[2].i + 1 : length;
    const uint8_t *bytes = ELEMENTS_WITHIN(uint8_t, words[0].ref, 0, end);
    if (bytes == NULL || words[1].u > LAST_LATIN1)
        return INTRINSIC_DECLINED;
    const uint8_t *found = memrchr(bytes, words[1].i, (size_t)end);
    return give_position(words, bytes, found, work_of_block((size_t)(bytes + end - (found != NULL ? found : bytes))));
}

/* indexOf(bytes, length, sought, sought length, start) */
INTRINSIC(latin1_index_of)
{
    int32_t length = words[1].i, sought_length = words[3].i, start = words[4].i;
    const uint8_t *bytes = ELEMENTS_WITHIN(uint8_t, words[0].ref, 0, length);
    const uint8_t *sought = ELEMENTS_WITHIN(uint8_t, words[2].ref, 0, sought_length);
    if (bytes == NULL || sought == NULL || sought_length <= 0 || start < 0 || start > length)
        return INTRINSIC_DECLINED;
    const uint8_t *from = bytes + start, *found = memmem(from, (size_t)(length - start), sought, (size_t)sought_length);
    return give_position(words, bytes, found, work_of_loop((size_t)((found != NULL ? found : bytes + length) - from)));
}

/* This and the next two take (source, start, target, start, count). */
INTRINSIC(latin1_inflate)
{
    int32_t count = words[4].i;
    const uint8_t *source = ELEMENTS_WITHIN(uint8_t, words[0].ref, words[1].i, count);
    uint16_t *target = ELEMENTS_WITHIN(uint16_t, words[2].ref, words[3].i, count);
    if (source == NULL || target == NULL)
        return INTRINSIC_DECLINED;
    for (int32_t i = 0; i < count; i++)
        target[i] = source[i];
    return work_of_loop((size_t)count);
}

/* Gives the number of chars copied before one was above `last`. */
static inline int64_t narrow(const struct vm *vm, union word *words, uint16_t last)
{
    int32_t count = words[4].i, done = 0;
    const uint16_t *source = ELEMENTS_WITHIN(uint16_t, words[0].ref, words[1].i, count);
    uint8_t *target = ELEMENTS_WITHIN(uint8_t, words[2].ref, words[3].i, count);
    if (source == NULL || target == NULL)
        return INTRINSIC_DECLINED;
    for (; done < count && source[done] <= last; done++)
        target[done] = (uint8_t)source[done];
    return give_int_after(words, done, work_of_loop((size_t)done));
}

/* What it returns for a char that does not fit differs between JDKs. */
INTRINSIC(utf16_compress)
{
    union word source = words[0];
    int64_t work_ns = narrow(vm, words, LAST_LATIN1);
    if (work_ns != INTRINSIC_DECLINED && words[0].i == words[4].i)
        return work_ns;
    words[0] = source;
    return INTRINSIC_DECLINED;
}

INTRINSIC(encode_ascii)
{
    return narrow(vm, words, LAST_ASCII);
}

/* This and the next take (bytes, start, count). */
INTRINSIC(count_positives)
{
    int32_t count = words[2].i, index = 0;
    const uint8_t *bytes = ELEMENTS_WITHIN(uint8_t, words[0].ref, words[1].i, count);
    if (bytes == NULL)
        return INTRINSIC_DECLINED;
    while (index < count && bytes[index] <= LAST_ASCII)
        index++;
    return give_int_after(words, index, work_of_loop((size_t)index));
}

INTRINSIC(has_negatives)
{
    int64_t work_ns = count_positives(vm, words);
    return work_ns == INTRINSIC_DECLINED ? work_ns : give_int_after(words, words[0].i < words[2].i, work_ns);
}

const struct intrinsic_class string_intrinsics[] = {
    {"java/lang/String",
     (const struct intrinsic[]){
         {"length", "()I", string_length, MEANS_STRING_LENGTH},
         {"coder", "()B", string_coder, MEANS_STRING_CODER},
         {"isLatin1", "()Z", string_is_latin1, MEANS_STRING_IS_LATIN1},
         {"charAt", "(I)C", string_char_at, MEANS_STRING_CHAR_AT},
         {"hashCode", "()I", string_hash_code, MEANS_STRING_HASH},
         {"equals", "(Ljava/lang/Object;)Z", string_equals, MEANS_NOTHING},
         {"compareTo", "(Ljava/lang/String;)I", string_compare_to, MEANS_NOTHING},
         {"startsWith", "(Ljava/lang/String;I)Z", string_starts_with, MEANS_NOTHING},
         {"getBytes", "([BIB)V", string_get_bytes, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/StringBuilder",
     (const struct intrinsic[]){
         {"append", "(C)Ljava/lang/StringBuilder;", builder_append_char, MEANS_NOTHING},
         {"append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;", builder_append_string, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/AbstractStringBuilder",
     (const struct intrinsic[]){
         {"append", "(C)Ljava/lang/AbstractStringBuilder;", builder_append_char, MEANS_NOTHING},
         {"append", "(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;", builder_append_string, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/StringLatin1",
     (const struct intrinsic[]){
         {"indexOfChar", "([BIII)I", latin1_index_of_char, MEANS_NOTHING},
         {"lastIndexOf", "([BII)I", latin1_last_index_of_char, MEANS_NOTHING},
         {"indexOf", "([BI[BII)I", latin1_index_of, MEANS_NOTHING},
         {"inflate", "([BI[CII)V", latin1_inflate, MEANS_NOTHING},
         {0},
     }},
    {"java/lang/StringUTF16",
     (const struct intrinsic[]){{"compress", "([CI[BII)I", utf16_compress, MEANS_NOTHING}, {0}}},
    {"java/lang/StringCoding",
     (const struct intrinsic[]){
         {"implEncodeAsciiArray", "([CI[BII)I", encode_ascii, MEANS_NOTHING},
         {"countPositives", "([BII)I", count_positives, MEANS_NOTHING},
         {"hasNegatives", "([BII)Z", has_negatives, MEANS_NOTHING},
         {0},
     }},
    {0},
};
