/* The @argfiles of the java launcher. */
#ifndef EXPERIMENTS_COMMAND_ARGUMENT_FILE_H
#define EXPERIMENTS_COMMAND_ARGUMENT_FILE_H

#include "experiments/command/text.h"

/* White space separates words and # starts a comment. Inside quotes, which a line's end also closes, a backslash
 * escapes the next character or continues the line. */
struct text_list argument_file_split(const char *text);

/* Fails if the file cannot be read. */
struct text_list argument_file_read(const char *path);

#endif
