/* Reading and combining --stats documents. A path names nested members, as in "heap.bytes". A member that is missing,
 * or a NULL document, reads as 0 or "". */
#ifndef EXPERIMENTS_RESULTS_DOCUMENT_H
#define EXPERIMENTS_RESULTS_DOCUMENT_H

#include <jansson.h>
#include <stdbool.h>

#include "experiments/command/text.h"

/* Hands a reference over until the command exits or the present scope is freed, and returns it. */
json_t *document_keep(json_t *value);

/* Keeps references in another array from now on, and returns the one in use so far. NULL stands for a new one. */
json_t *document_use_keeper(json_t *keeper);

/* Reads a JSON file and keeps it. Fails with the place of a syntax error. */
json_t *document_load(const char *path);
json_t *document_parse(const char *text, const char *path);

json_t *document_get(const json_t *document, const char *path);
double document_number(const json_t *document, const char *path);
const char *document_text(const json_t *document, const char *path);
bool document_says(const json_t *document, const char *path, const char *text);
struct text_list document_words(const json_t *document, const char *path);

void document_set_text(json_t *object, const char *key, const char *text);
void document_set_count(json_t *object, const char *key, double count);
void document_set_words(json_t *object, const char *key, struct text_list words);

/* Adds to object[key], which starts at 0. */
void document_add(json_t *object, const char *key, double amount);

/* Percentages of the bytes that a run or a site allocated. */
double document_allocated_bytes(const json_t *counters);
double document_stack_share(const json_t *counters);

/* The parts of that share which a frame at most `frames` above the allocating one owned, which reuse freed, and which
 * compiled code replaced by scalars. */
double document_share_within(const json_t *run, int frames);
double document_reused_share(const json_t *run);
double document_scalar_share(const json_t *run);

/* The share on the stack by objects. */
double document_object_share(const json_t *counters);

/* The key of the CPU time that goes with a run's counts. Outside a measured window allocation takes a slow path, so
 * the whole process's time would favour whichever mode allocates least. */
const char *document_cpu_key(const json_t *run);

/* The heap and the peak of the regions together. */
double document_memory_bytes(const json_t *run);

/* The share that the oracle saw die within `frames` frames above the allocating one. */
enum { ANY_FRAME = 1 << 30, NEAR_FRAMES = 4 };
double document_possible_bytes(const json_t *counters, int frames);
double document_possible_share(const json_t *counters, int frames);

/* The share that the oracle saw stay with main's own frame, which lasts as long as the program. */
double document_main_share(const json_t *counters);

/* Names a site across runs. */
const char *document_site_key(const json_t *site);

/* A kept object that maps keys to the run's sites. */
json_t *document_index_sites(const json_t *run);

/* A kept array of the items, or of an object's values, with the largest `path` first. Ties keep their order. */
json_t *document_sorted(json_t *items, const char *path);

/* A new reference to a copy of `counts`, less the numbers of `part`, which has the same shape. */
json_t *document_difference(const json_t *counts, const json_t *part);

#endif
