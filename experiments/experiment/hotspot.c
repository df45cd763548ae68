#include "experiments/experiment/hotspot.h"

#include <math.h>

#include "experiments/hotspot/driver.h"
#include "experiments/report/format.h"
#include "experiments/results/document.h"
#include "experiments/results/measurement.h"

/* Beyond this, the two machines did not do the same work, and their shares are of different wholes. */
static const double TOLERATED_DIFFERENCE = 0.05;

static const char *objection(const json_t *with, const json_t *without, const json_t *own)
{
    const char *const doubts[] = {driver_doubt(with, "the run with escape analysis"),
                                  driver_doubt(without, "the run without escape analysis"),
                                  driver_doubt(own, "Escapade's run to check it against")};
    for (size_t i = 0; i < COUNT_OF(doubts); i++)
        if (doubts[i] != NULL)
            return doubts[i];
    double theirs = document_number(without, "heap.bytes"), ours = document_allocated_bytes(own);
    if (theirs == 0)
        return "a call allocates nothing even without escape analysis";
    if (fabs(theirs - ours) > TOLERATED_DIFFERENCE * ours)
        return text_format("without escape analysis a call allocates %s there, and %s here", format_bytes(theirs),
                           format_bytes(ours));
    return NULL;
}

void hotspot_judge(json_t *with, const json_t *without, const json_t *own)
{
    const char *reason = objection(with, without, own);
    if (measurement_is_ok(own))
        document_set_count(with, "escapade_bytes", document_allocated_bytes(own));
    if (reason != NULL)
        document_set_text(with, "not_measured", reason);
    else
        json_object_set_new(
            with, "removed_percent",
            json_real(100 * (1 - document_number(with, "heap.bytes") / document_number(without, "heap.bytes"))));
}
