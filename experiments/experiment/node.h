/* Values of a JSON file that know where they stand in it, so that a complaint can name the line and column. */
#ifndef EXPERIMENTS_EXPERIMENT_NODE_H
#define EXPERIMENTS_EXPERIMENT_NODE_H

#include <jansson.h>

#include "experiments/command/text.h"

struct node {
    json_t *value; /* NULL for a member that is absent */
    const char *file, *text;
    const char *at;   /* in `text`: the value, or its object if it is absent */
    const char *path; /* as in programs[1].name */
};

/* Every function here fails, with the place, for a value of another type. */
struct node node_load(const char *file);

/* Requires an object whose keys are all among "a|b|c". */
void node_require_keys(struct node object, const char *keys);
struct node node_member(struct node object, const char *key);

/* A lone value reads as a list of one, and an absent one as an empty list. */
size_t node_count(struct node list);
struct node node_item(struct node list, size_t index);

const char *node_text(struct node node, const char *absent);
bool node_flag(struct node node);
unsigned node_whole_number(struct node node, unsigned least, unsigned most, unsigned absent);
struct text_list node_words(struct node list);

const char *node_place(struct node node);
_Noreturn void node_fail(struct node node, const char *problem);

#endif
