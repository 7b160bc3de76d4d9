/* Holding compiled code to its atomic and volatile accesses, by the counts of a watched record. */
#pragma once

#include "oracle/native/expect.h"

/* Are the case's reads, or its writes, all atomic or all volatile? */
bool watch_can_judge(const IrCase *subject);

typedef struct {
    const ExpectedAccess *access; /* NULL if nothing is wrong */
    /* If it is split, the offset at which another part begins; else 0, and it is dropped. */
    uint32_t part;
    unsigned needed,
        made; /* if it is dropped, how many accesses to its bytes there must be, and there were */
} WatchFault;

WatchFault watch_find_fault(const IrCase *subject, const Expectation *expectation, const uint8_t *record);
