/* A big-endian cursor that cannot leave its bytes. A read past the end yields zeros and sets `overrun`, so a caller
 * may read a whole structure and test once. */
#ifndef ANALYSIS_CLASSFILE_READER_H
#define ANALYSIS_CLASSFILE_READER_H

#include "analysis/classfile/classfile.h"

struct reader {
    const uint8_t *next, *end;
    bool overrun;
};

static inline uint16_t big_endian_u2(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t big_endian_u4(const uint8_t *bytes)
{
    return (uint32_t)big_endian_u2(bytes) << 16 | big_endian_u2(bytes + 2);
}

static inline struct reader reader_of(struct bytes bytes)
{
    return (struct reader){bytes.data, bytes.data + bytes.length, false};
}

static inline size_t reader_left(const struct reader *reader)
{
    return (size_t)(reader->end - reader->next);
}

/* Whether everything was read, and no more. */
static inline bool reader_finished(const struct reader *reader)
{
    return !reader->overrun && reader->next == reader->end;
}

/* Tests that `length` more bytes exist, without consuming them. */
static inline bool reader_has(struct reader *reader, size_t length)
{
    if (length <= reader_left(reader))
        return true;
    reader->next = reader->end;
    reader->overrun = true;
    return false;
}

static inline struct bytes reader_bytes(struct reader *reader, size_t length)
{
    if (!reader_has(reader, length))
        return (struct bytes){reader->end, 0};
    reader->next += length;
    return (struct bytes){reader->next - length, length};
}

static inline uint8_t reader_u1(struct reader *reader)
{
    return reader_has(reader, 1) ? *reader->next++ : 0;
}

static inline uint16_t reader_u2(struct reader *reader)
{
    return reader_has(reader, 2) ? big_endian_u2(reader_bytes(reader, 2).data) : 0;
}

static inline uint32_t reader_u4(struct reader *reader)
{
    return reader_has(reader, 4) ? big_endian_u4(reader_bytes(reader, 4).data) : 0;
}

#endif
