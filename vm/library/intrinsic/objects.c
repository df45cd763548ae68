/* What any object can be asked. */
#include "vm/library/intrinsic/intrinsic.h"

INTRINSIC(get_class)
{
    words->ref = object_ref(class_mirror(object_class(object_at(vm->base, words->ref))));
    return INTRINSIC_DONE;
}

const struct intrinsic_class object_intrinsics[] = {
    {"java/lang/Object",
     (const struct intrinsic[]){{"getClass", "()Ljava/lang/Class;", get_class, MEANS_OBJECTS_CLASS}, {0}}},
    {0},
};
