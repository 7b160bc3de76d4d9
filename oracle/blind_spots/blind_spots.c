/* Going through the tables. */
#include "oracle/blind_spots/blind_spots.h"

static const BlindSpot *const tables[] = {
    blind_spots_of_values,   blind_spots_of_accesses,  blind_spots_of_objects, blind_spots_of_calls,
    blind_spots_of_captures, blind_spots_of_arguments, blind_spots_of_undef};

const char *blind_spot_of_proof(const Pair *pair) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const BlindSpot *spot = tables[i]; spot->why; spot++)
            if (spot->spoils_proof && spot->spoils_proof(pair))
                return spot->why;
    return NULL;
}

const char *blind_spot_of_counterexample(const Verdict *verdict) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const BlindSpot *spot = tables[i]; spot->why; spot++)
            if (spot->spoils_counterexample && spot->spoils_counterexample(verdict->pair, verdict))
                return spot->why;
    return NULL;
}
