#include "vm/library/natives/system/system.h"

#include "vm/library/natives/system/management/memory.h"
#include <unistd.h>

#include "vm/library/natives/system/support.h"

void system_natives_destroy(struct vm *vm)
{
    if (vm->system_natives == NULL)
        return;
    zip_streams_free(vm->system_natives);
    if (vm->system_natives->memory_beans != NULL)
        utarray_done(&vm->system_natives->memory_beans->unreported);
    if (vm->system_natives->dead_end > 0)
        close(vm->system_natives->dead_end);
    free(vm->system_natives);
    vm->system_natives = NULL;
}
