/* The JDKs whose class libraries the machine runs. */
#ifndef ANALYSIS_JDK_VERSIONS_H
#define ANALYSIS_JDK_VERSIONS_H

#include <stdbool.h>
#include <stdint.h>

#define SUPPORTED_JDKS "17, 21 or 25"

static inline bool jdk_is_supported(int feature_version)
{
    return feature_version == 17 || feature_version == 21 || feature_version == 25;
}

/* Feature versions, both included. Zero leaves that end open. */
struct jdk_range {
    uint8_t since, until;
};

/* For a table whose rows have a member `jdks`. */
#define SINCE(version) .jdks.since = (version)
#define UNTIL(version) .jdks.until = (version)

static inline bool jdk_range_has(struct jdk_range range, int version)
{
    return version >= range.since && (range.until == 0 || version <= range.until);
}

#endif
