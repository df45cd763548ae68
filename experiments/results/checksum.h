/* Checksums that tell whether a file or a setting has changed, as hexadecimal digits. */
#ifndef EXPERIMENTS_RESULTS_CHECKSUM_H
#define EXPERIMENTS_RESULTS_CHECKSUM_H

/* NULL if it is no regular file, or cannot be read. */
const char *checksum_of_file(const char *path);
const char *checksum_of_text(const char *text);

#endif
