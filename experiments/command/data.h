/* The files that ship with the command: experiments/data in the sources, share/escapade once installed. */
#ifndef EXPERIMENTS_COMMAND_DATA_H
#define EXPERIMENTS_COMMAND_DATA_H

/* The absolute path of a file or folder such as "pages/report.css". Both fail if it is missing. */
const char *data_path(const char *name);
const char *data_text(const char *name);

/* The same for a name that is relative to the prefix of the installation. */
const char *data_installed_path(const char *name);

#endif
