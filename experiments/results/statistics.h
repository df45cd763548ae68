/* Summaries of samples. */
#ifndef EXPERIMENTS_RESULTS_STATISTICS_H
#define EXPERIMENTS_RESULTS_STATISTICS_H

#include <stddef.h>

/* These give NAN for no values. */
double statistics_mean(const double *values, size_t count);
double statistics_median(double *values, size_t count); /* sorts them */

void statistics_sort(double *values, size_t count);

/* Half the width of the mean's 95% confidence interval, by Student's t. NAN for fewer than two values. */
double statistics_interval(const double *values, size_t count);

#endif
