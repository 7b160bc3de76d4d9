/* What compiled code must do on likely inputs, by the evaluator. */
#pragma once

#include "oracle/eval/eval.h"
#include "oracle/native/record.h"

/* What is known of one byte of a record once the code has run. */
typedef enum {
    BYTE_ANY,    /* it may hold anything */
    BYTE_EXACT,  /* for the first byte of a lane, this and the rest speak of the whole lane */
    BYTE_NAN,    /* any NaN will do */
    BYTE_CHOSEN, /* it depends on a freeze, or another choice of the compiler's */
} ByteRule;

typedef struct {
    const IrCase *subject; /* as the target lays it out */
    RecordLayout layout;
    uint32_t size; /* of each record */
    size_t count;
    uint64_t start; /* of the first record, in the file */
    /* These hold `count` records each. */
    uint8_t *inputs, *outputs;
    uint8_t *rules;
} Expectation;

/* Draws inputs, and keeps those on which the case is defined and returns, which may be none. The records will
 * lie at `start` in the file. False if the case cannot be run by a harness, or the evaluator does not model
 * it. */
bool expect_runs(Evaluator *evaluator, const IrCase *subject, unsigned release, unsigned rounds,
                 uint64_t start, Expectation *expectation, Error *why);
/* The arguments in a record, all lanes in order. */
IrLane *expect_arguments(const Expectation *expectation, const uint8_t *record, Arena *arena);
/* Does a result look impossible for those arguments, whatever the case chooses? It does if a lane differs
 * from a value that it always has, or from another lane that it always equals. */
bool expect_rules_out(Evaluator *evaluator, const IrCase *subject, unsigned release, IrLane *arguments,
                      const IrLane *result, Arena *arena);
