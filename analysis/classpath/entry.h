/* What the kinds of class path entry share. */
#ifndef ANALYSIS_CLASSPATH_ENTRY_H
#define ANALYSIS_CLASSPATH_ENTRY_H

#include "analysis/classpath/classpath.h"
#include "analysis/classpath/manifest.h"

struct entry_kind {
    /* Fails with ESCAPADE_ERROR_NOT_FOUND for an absent file; its messages do not name the file. What it allocates
     * comes from `pool`. */
    bool (*read)(struct classpath_entry *entry, const char *file, struct pool *pool, struct bytes *content,
                 struct escapade_error *error);
    /* Calls entry_offer for every file. */
    bool (*scan)(struct classpath_entry *entry, struct escapade_error *error);
    const char *separator; /* between the root and a file, in messages */
    enum classfile_origin origin;
};

struct classpath_entry {
    const struct entry_kind *kind;
    const char *root;
    const struct jdk *jdk;
    const char *only_file; /* of a single class file, relative to the working folder */
    struct jar *jar;
    struct manifest manifest;
    UT_array files, archives; /* of const char *, once scanned: the class files, and the jars, wars and ears */
    bool is_scanned;
    struct pool pool;
};

extern const struct entry_kind entry_folder, entry_single_file, entry_module, entry_jar;

struct classpath_entry *entry_create(const struct entry_kind *kind, const char *root, const struct jdk *jdk);
void entry_free(struct classpath_entry *entry);

/* Lists a copy of the name, if it is a class file's or an archive's. */
void entry_offer(struct classpath_entry *entry, const char *file);

/* Fails if a file of this size is past the limit. */
bool entry_check_size(uint64_t size_bytes, size_t limit_bytes, struct escapade_error *error);

/* Opens the root of an entry of kind entry_jar and reads its manifest. */
bool jar_open(struct classpath_entry *entry, struct escapade_error *error);

/* Likewise for a jar that is one of the archives of the jar `outer`. */
bool jar_open_nested(struct classpath_entry *entry, struct classpath_entry *outer, const char *file,
                     struct escapade_error *error);
void jar_close(struct jar *jar);

#endif
