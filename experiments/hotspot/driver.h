/* Runs a program's main method through one of the classes in data/drivers, on HotSpot or in Escapade. */
#ifndef EXPERIMENTS_HOTSPOT_DRIVER_H
#define EXPERIMENTS_HOTSPOT_DRIVER_H

#include <jansson.h>

#include "experiments/command/program.h"

/* The folder of the drivers' classes, which the first call compiles. */
const char *driver_classes(const char *jdk_home);
bool driver_has_class(const char *class_name);

/* The words that follow a JVM's options. The program's arguments come after them. */
struct text_list driver_words(const struct program *program, const char *classes, const char *driver,
                              const char *driver_argument);

/* Why a run has no figure, or NULL. `which` names the run. */
const char *driver_doubt(const json_t *run, const char *which);

#endif
