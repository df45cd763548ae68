/* AddressSanitizer's interface. Its header comes with its runtime, which a plain build need not have installed. */
#ifndef ANALYSIS_SUPPORT_SANITIZER_H
#define ANALYSIS_SUPPORT_SANITIZER_H

#ifdef ESCAPADE_SANITIZE
#include <sanitizer/asan_interface.h>
#define SANITIZED(call) call
enum { IS_SANITIZED = 1 };
#else
#define SANITIZED(call)
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
enum { IS_SANITIZED = 0 };
#endif

#endif
