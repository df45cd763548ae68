/* The module graph, as the class library reports it. A package belongs to its loader's unnamed module until a named
 * module claims it, so classes may be loaded before their module is defined. Nothing here collects unless it throws. */
#ifndef VM_EXECUTION_LINK_MODULE_H
#define VM_EXECUTION_LINK_MODULE_H

#include "vm/ground/class.h"

struct vm;
struct module;

/* The record of a java.lang.Module, or NULL for null. */
struct module *module_of(struct thread *thread, const struct object *module);

/* The version may be NULL, and is copied. */
struct module *module_define(struct thread *thread, struct object *module, bool is_open, const char *version);

/* Packages are named in internal form. Throws IllegalStateException if the loader already has the package. */
bool module_add_package(struct thread *thread, struct module *module, const char *name);

void module_set_boot_unnamed(struct thread *thread, struct object *module);

/* A NULL `to` stands for every unnamed module. */
void module_add_reads(struct module *from, struct module *to);
void module_export(struct module *from, const char *name, struct module *to);
void module_export_to_all(struct module *from, const char *name);

/* The names of the packages in which the boot loader has defined a class. The caller frees the array, not the names. */
const char **module_boot_packages(const struct vm *vm, size_t *count);

/* The URL of the module of such a package, its entry of -Xbootclasspath/a, or NULL. The caller frees it. */
char *module_boot_package_location(const struct vm *vm, const char *name);

#endif
