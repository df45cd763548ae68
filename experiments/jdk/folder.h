/* A folder that passes for a JDK. Its bin/java is a script, JDK_BASE_LINK leads to the real JDK, and all else is a
 * link through that one. Nothing but those is ever replaced or removed. Every function ends the command on failure. */
#ifndef EXPERIMENTS_JDK_FOLDER_H
#define EXPERIMENTS_JDK_FOLDER_H

/* Fails unless the folder is absent, is empty or was made by jdk_folder_write. */
void jdk_folder_require_available(const char *folder);

/* `base` is the absolute path of the real JDK. */
void jdk_folder_write(const char *folder, const char *base, const char *java_script);

#endif
