#include "analysis/support/sanitizer.h"
#include "experiments/command/commands.h"
#include "experiments/run/launch.h"

int run_main(int argc, char **argv)
{
    struct options options = {
        .usage = "run [OPTIONS] PROGRAM [ARG...]",
        .description = "Runs a Java program, as java would, with the objects that do not escape in its frames.\n"
                       "PROGRAM is a class name, -jar FILE, a .class file or a .java file. @FILE reads options from a "
                       "file.",
    };
    struct launch launch;
    launch_parse(&launch, &options, argc, argv);
    struct escapade_vm *vm = launch_create(&launch);
    int status = launch_run(&launch, vm);
    /* The process is about to end, so taking the machine apart is worth its time only to show that nothing leaks. */
    if (IS_SANITIZED)
        escapade_vm_destroy(vm);
    return status;
}
