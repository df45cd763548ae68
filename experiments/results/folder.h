/* The folder of --out. Escapade replaces or removes a file there only if it wrote that file and nobody has changed it
 * since: a manifest lists names with checksums, and a file enters the manifest before it enters the folder. */
#ifndef EXPERIMENTS_RESULTS_FOLDER_H
#define EXPERIMENTS_RESULTS_FOLDER_H

#include "experiments/command/text.h"

struct folder {
    const char *path;
    const char *staging;      /* files are made here, then published */
    struct text_list entries; /* the manifest's lines: "checksum name" */
    struct text_list names;   /* all that this command may write */
    struct text_list published;
    int lock;
};

/* Makes the folder and locks it. Fails if it is unwritable or in use, or if one of `names` is somebody else's. */
struct folder folder_open(const char *path, struct text_list names);

/* Where to make the file `name`. */
const char *folder_staged(const struct folder *folder, const char *name);

/* Moves a staged file into the folder. */
void folder_publish(struct folder *folder, const char *name);

/* Removes what earlier commands wrote and this one did not, so that the folder tells one story. */
void folder_close(struct folder *folder);

#endif
