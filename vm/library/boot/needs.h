/* What the machine uses of the class library beyond its public interface: the fields that it reads and writes, and the
 * methods that it calls. Code finds them by name, so a JDK that lacks one is refused before it boots. */
#ifndef VM_LIBRARY_BOOT_NEEDS_H
#define VM_LIBRARY_BOOT_NEEDS_H

#include "analysis/classpath/jdk.h"
#include "analysis/jdk/versions.h"

struct needed_class {
    const char *name;
    /* Those that the class itself declares, ending with NULL. A method's name is followed by its descriptor. */
    const char *const *members;
    struct jdk_range jdks;
    bool is_optional; /* an image may be made without its module */
};

#define MEMBERS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define OBJECT "Ljava/lang/Object;"
#define STRING "Ljava/lang/String;"
#define CLASS "Ljava/lang/Class;"
#define MEMBER_NAME "Ljava/lang/invoke/MemberName;"

/* Each ends with {0}. A class whose members differ between JDKs has several rows. */
extern const struct needed_class needs_of_language[], needs_of_system[], needs_of_network[], needs_of_management[];

/* `tables` ends with NULL. The error names all that is missing, as far as it has room. */
bool needs_check(const struct jdk *jdk, const struct needed_class *const *tables, struct escapade_error *error);

#endif
