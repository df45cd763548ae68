/* The subcommands. `escapade NAME ...` calls NAME_main with argv[0] = "NAME" and exits with its result. */
#ifndef EXPERIMENTS_COMMAND_COMMANDS_H
#define EXPERIMENTS_COMMAND_COMMANDS_H

/* clang-format off */
#define COMMANDS(X) \
    X(run, "run a Java program, as java would") \
    X(compare, "run it in each mode; print a table, draw plots and write a report") \
    X(analyze, "give each allocation site a verdict and its reason; run nothing") \
    X(trace, "show frames, slots and regions instruction by instruction") \
    X(disasm, "what javap -v -p shows, with a verdict beside each allocation") \
    X(verify, "check the format and the bytecode of classes") \
    X(experiment, "run programs x modes x collectors x heap sizes, from a file or built in") \
    X(diff, "show what moved between stack and heap in two results") \
    X(jdk, "make a folder that Maven, Gradle, JMH and an IDE take for a JDK") \
    /* in the order of --help */
/* clang-format on */

#define DECLARE_COMMAND(name, summary) int name##_main(int argc, char **argv);
COMMANDS(DECLARE_COMMAND)
#undef DECLARE_COMMAND

#endif
