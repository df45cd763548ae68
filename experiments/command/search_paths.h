/* Where the JDK, the user's classes and their sources are. */
#ifndef EXPERIMENTS_COMMAND_SEARCH_PATHS_H
#define EXPERIMENTS_COMMAND_SEARCH_PATHS_H

#include "analysis/classpath/classpath.h"
#include "escapade/placement.h"
#include "experiments/command/options.h"

/* In a folder from `escapade jdk`, the link to the real JDK. */
#define JDK_BASE_LINK ".escapade-base"

struct search_paths {
    const char *jdk_home;
    const struct jdk *jdk;       /* once resolved; open until the command exits */
    const char *class_path;      /* colon-separated */
    const char *source_path;     /* colon-separated, or NULL */
    const char *source_version;  /* --source, or NULL */
    struct text_list java_words; /* java's options, each as one word; some bear on compiling and on finding classes */
};

/* --jdk, -cp, --source-path and --source. The caller fills java_words from the machine's options. */
void search_paths_declare_for_running(struct options *options, struct search_paths *paths);

/* Those, and the options that go in java_words, for a command that has no machine. */
void search_paths_declare(struct options *options, struct search_paths *paths);

/* What follows the prefix, in each of java_words that has it. */
struct text_list search_paths_values(const struct search_paths *paths, const char *prefix);

/* Adds the patches, the boot class path and the module path to a new class path. */
void search_paths_add_modules(const struct search_paths *paths, struct classpath *path);

/* Fills in the defaults and expands wildcards. Fails if there is no JDK. */
void search_paths_resolve(struct search_paths *paths);

/* The path of a class's source, from the source path, the class path's folders or the current folder; or NULL. The
 * class name may be dotted or have slashes. source_file is its SourceFile attribute, or NULL. Not cached. */
const char *search_paths_find_source(const struct search_paths *paths, const char *class_name, const char *source_file);

/* Where its package would put the source of a place, as in "java/util/List.java". The caller frees it. */
char *search_paths_in_package(const struct escapade_location *at);

#endif
