/* The file from which perf learns the names of compiled code. */
#ifndef EXPERIMENTS_RUN_PERF_MAP_H
#define EXPERIMENTS_RUN_PERF_MAP_H

#include <stdio.h>

/* Ends the command on failure. */
FILE *perf_map_open(void);

void perf_map_add(FILE *map, const void *start, size_t size_bytes, const char *name);

#endif
