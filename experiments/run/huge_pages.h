/* Booting fills several megabytes with classes and code, and faulting them in page by page would be a third of a short
 * run's time. How malloc gets memory concerns the whole process, so the command sets it and the library does not. */
#ifndef EXPERIMENTS_RUN_HUGE_PAGES_H
#define EXPERIMENTS_RUN_HUGE_PAGES_H

/* Only advice: nothing changes where the kernel has no transparent huge pages. */
void huge_pages_for_malloc(void);

#endif
