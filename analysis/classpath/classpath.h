/* Finds class files in the JDK, folders and jars without running anything. Look-up follows `java`: the JDK first, then
 * the entries in order, each jar followed by its manifest's Class-Path. Class names are in internal form. */
#ifndef ANALYSIS_CLASSPATH_CLASSPATH_H
#define ANALYSIS_CLASSPATH_CLASSPATH_H

#include "analysis/classpath/jdk.h"

struct classpath;

/* A folder, a jar, a single class file or a JDK module. It belongs to its class path. */
struct classpath_entry;

/* The JDK must outlive the class path, and every class file read from either. */
struct classpath *classpath_create(const struct jdk *jdk);
void classpath_free(struct classpath *path);

/* Appends the entries of a -cp value. As in `java`, a missing entry is skipped, an empty one is the current folder and
 * a final `*` stands for a folder's jars. A damaged jar is skipped too, and named when a class is then not found. */
void classpath_append(struct classpath *path, const char *list);

/* Likewise for the entries of --patch-module, which are searched before the JDK. */
void classpath_patch(struct classpath *path, const char *list);

/* Why the first damaged entry was skipped, or NULL. */
const char *classpath_damage(const struct classpath *path);

/* The -cp value with each `*` expanded, as java.class.path holds it. The caller frees it. */
char *classpath_expand(const char *list);

/* Appends an input, which must be readable: a folder, a jar or a class file. A class file brings the root of its
 * package tree with it. The classes of an input are found by their declared names, wherever they lie in it.
 * An invalid class is reported when it is loaded. */
struct classpath_entry *classpath_add_input(struct classpath *path, const char *file, struct escapade_error *error);

/* Whether one of an entry's archives is where a Spring Boot jar or a war keeps its libraries. */
bool classpath_is_nested_library(const char *archive);

/* Appends one of the archives of an input as a further input. Its classes are found after those of the earlier ones. */
struct classpath_entry *classpath_add_nested(struct classpath *path, struct classpath_entry *outer, const char *archive,
                                             struct escapade_error *error);

/* A module of the JDK, such as java.base, or NULL. */
struct classpath_entry *classpath_module(struct classpath *path, const char *module);

/* Reads and parses a class; the caller frees it with classfile_free. Its `origin` tells whether it is the JDK's.
 * Fails with ESCAPADE_ERROR_NOT_FOUND when it is absent, or when the file found declares another name. */
struct classfile *classpath_load(struct classpath *path, const char *class_name, struct escapade_error *error);

/* Reads a class's bytes into `pool`, from the appended entries alone. Returns the entry that has them, or NULL. */
const struct classpath_entry *classpath_read(const struct classpath *path, const char *class_name, struct pool *pool,
                                             struct bytes *content, struct escapade_error *error);

struct class_list {
    size_t count;
    const char *const *files; /* inside the entry, sorted: "a/B.class" */
    size_t archive_count;
    const char *const *archives; /* likewise, the jars, wars and ears inside it */
};

/* Lists an entry's class files, without module-info.class. Of a multi-release jar, each class is listed once and read
 * in the version that the JDK would choose. The list belongs to the entry. */
bool classpath_entry_list(struct classpath_entry *entry, struct class_list *list, struct escapade_error *error);

/* Likewise for the module of the JDK that has the class. The list is empty if none does. */
struct class_list classpath_list_module_of(struct classpath *path, const char *class_name);

/* Reads and parses one of the listed files. An error's message starts with the file's location. */
struct classfile *classpath_entry_load(struct classpath_entry *entry, const char *file, struct escapade_error *error);

/* A main attribute of a jar's manifest, such as Main-Class; NULL when there is none or the entry is no jar. */
const char *classpath_entry_manifest(const struct classpath_entry *entry, const char *attribute);

/* The path of the folder or jar, or the module's name. For a class file, the root of its package tree. */
const char *classpath_entry_root(const struct classpath_entry *entry);

#endif
