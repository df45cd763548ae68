/* Makes an experiment's programs ready to run. */
#ifndef EXPERIMENTS_EXPERIMENT_SUBJECT_H
#define EXPERIMENTS_EXPERIMENT_SUBJECT_H

#include "experiments/experiment/definition.h"

/* Compiles the program if need be, and takes its fingerprint: a checksum of all that decides its results, Escapade
 * itself included. Stored results count only while the fingerprint stays the same. */
void subject_prepare(const struct definition *definition, struct subject *subject);

#endif
