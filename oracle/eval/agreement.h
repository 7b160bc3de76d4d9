/* Comparing what the two sides did on one input. */
#pragma once

#include "oracle/eval/eval.h"
#include "oracle/eval/machine.h"

typedef enum {
    JUDGED_AGREED,    /* the target refines the source here, whatever it chooses */
    JUDGED_UNSETTLED, /* nothing looks wrong, but not every choice was seen */
    JUDGED_UNMATCHED, /* the source did not happen to give what the target gave */
    JUDGED_SUSPECT,   /* and it does not look as if it could */
    JUDGED_REFUTED,   /* it cannot */
} Agreement;

typedef struct {
    Agreement agreement;
    Mismatch mismatch; /* from JUDGED_UNMATCHED on */
    unsigned row;      /* in which the target shows it */
} Judgement;

/* Marks the rows that plainly agree, so that only the others need judging; if `lenient`, also those that in a
 * small group can be no worse than unmatched. */
void judge_mark_agreeing_rows(const Machine *source, const Machine *target, bool lenient, uint8_t *agreed);
/* Judges the group that begins at `first`. `samples` is scratch, with a row for each side. */
Judgement judge_group(const Machine *source, const Machine *target, unsigned first, Sample (*samples)[ROWS]);
