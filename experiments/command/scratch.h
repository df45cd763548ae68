/* Temporary files and folders. They go when the command ends, also by a failure or by Ctrl-C. */
#ifndef EXPERIMENTS_COMMAND_SCRATCH_H
#define EXPERIMENTS_COMMAND_SCRATCH_H

/* A new, empty folder under TMPDIR, as an absolute path. */
const char *scratch_folder(void);

/* `path` must last until scratch_forget or the end of the command. */
void scratch_remember(const char *path);
void scratch_forget(const char *path);

/* Removes a remembered path now. */
void scratch_remove(const char *path);

/* Safe in a signal handler. */
void scratch_remove_all(void);

#endif
