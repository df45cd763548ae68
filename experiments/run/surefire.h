/* Version 2 of Maven's Surefire puts what a fork writes on standard error into a dump file, where nobody sees it. It
 * shows only the events that it reads from the fork's standard output. */
#ifndef EXPERIMENTS_RUN_SUREFIRE_H
#define EXPERIMENTS_RUN_SUREFIRE_H

/* It sends those events. Version 3, which shows standard error, has it in another package. */
#define SUREFIRE_2_FORK_CLASS "org.apache.maven.surefire.booter.ForkingRunListener"

/* From now on, each line printed on stderr is also sent as a warning. The program must have ended. */
void surefire_relay_messages(void);

#endif
