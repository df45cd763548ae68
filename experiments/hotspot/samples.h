/* The file that the sampler writes. "places" are instructions, each as in --stats and with "hidden". Each of "stacks"
 * has a "type", its "frames" as indexes into "places" with the innermost first, the estimated "bytes" and "objects",
 * the "variance" of the bytes, and the "least_size" and "most_size" of the objects that were sampled. */
#ifndef EXPERIMENTS_HOTSPOT_SAMPLES_H
#define EXPERIMENTS_HOTSPOT_SAMPLES_H

#define SAMPLES_FILE "samples.json"

enum { SAMPLE_EXACT_FRAMES = 64 }; /* further out, a stack has each place only once */

#endif
