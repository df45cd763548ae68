#include "experiments/results/checksum.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "experiments/command/text.h"

/* Two independent sums, since 32 bits would collide among the runs of a large experiment. */
struct sums {
    uLong crc, adler;
};

static void add_bytes(struct sums *sums, const void *bytes, size_t length)
{
    sums->crc = crc32_z(sums->crc, bytes, length);
    sums->adler = adler32_z(sums->adler, bytes, length);
}

static const char *sums_text(struct sums sums)
{
    return text_format("%08lx%08lx", sums.crc, sums.adler);
}

const char *checksum_of_file(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (file == NULL)
        return NULL;
    struct sums sums = {0, 1};
    unsigned char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        add_bytes(&sums, block, length);
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : sums_text(sums);
}

const char *checksum_of_text(const char *text)
{
    struct sums sums = {0, 1};
    add_bytes(&sums, text, strlen(text));
    return sums_text(sums);
}
