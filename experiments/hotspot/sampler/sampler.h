/* What the files of the sampler share. */
#ifndef EXPERIMENTS_HOTSPOT_SAMPLER_SAMPLER_H
#define EXPERIMENTS_HOTSPOT_SAMPLER_SAMPLER_H

#include <dirent.h>
#include <jvmti.h>
#include <stdbool.h>
#include <string.h>

/* Only the signature of a hidden class has a dot. */
static inline bool signature_is_hidden(const char *signature)
{
    return strchr(signature, '.') != NULL;
}

/* Turns "La/B;" into "a.B" and "[La/B;" into "[La.B;", in place. */
static inline char *signature_to_name(char *signature)
{
    for (char *slash = signature; (slash = strchr(slash, '/')) != NULL;)
        *slash = '.';
    if (signature[0] != 'L')
        return signature;
    signature[strlen(signature) - 1] = '\0';
    return signature + 1;
}

/* Writes the code of lambda proxies and method handles, which no class path has, to FOLDER/NAME.class. */
void hidden_classes_write(jvmtiEnv *jvmti, const char *folder);

/* Defines the classes in the folder of the driver's package in the boot loader. */
bool launch_define_driver(JNIEnv *jni, DIR *package);

#endif
