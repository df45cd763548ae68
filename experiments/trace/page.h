/* The page of `trace --html`: the template, its script, and the events as data, in one file. */
#ifndef EXPERIMENTS_TRACE_PAGE_H
#define EXPERIMENTS_TRACE_PAGE_H

#include "experiments/command/output.h"

struct output page_open(const char *path);
void page_add(struct output *page, const json_t *event);
void page_close(struct output *page);

/* Leaves any older file as it was. */
void page_discard(struct output *page);

#endif
