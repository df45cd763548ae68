/* Which JDKs the machine runs, and what each expects of it. */
#include "vm/library/boot/boot.h"
#include "vm/library/boot/needs.h"

static const struct dialect dialects[] = {
    [17] = {.main_protocol = MAIN_STATIC,
            .backtrace_parts = 6,
            .extended_attributes = 1 << 5,
            .bootstraps_take_index = true,
            .numbers_lambdas = true},
    [21] = {.main_protocol = MAIN_ANY_IN_PREVIEW,
            .backtrace_parts = 7,
            .extended_attributes = 1 << 5,
            .describes_missing_fields = true,
            .monitors_pin = true},
    [25] = {.main_protocol = MAIN_ANY,
            .backtrace_parts = 7,
            .extended_attributes = 1 << 3,
            .describes_missing_fields = true,
            .describes_sealing = true,
            .selects_error_stubs = true},
};

bool boot_supports(const struct jdk *jdk, struct escapade_error *error)
{
    static const struct needed_class *const needs[] = {needs_of_language, needs_of_system, needs_of_network,
                                                       needs_of_management, NULL};
    return jdk_is_supported(jdk->feature_version) ? needs_check(jdk, needs, error) : jdk_refuse(jdk, "", error);
}

struct dialect boot_dialect(const struct jdk *jdk)
{
    return dialects[jdk->feature_version];
}
