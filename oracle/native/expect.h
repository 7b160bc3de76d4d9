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

/* An access that the source makes, by its offset among a record's objects. */
typedef struct {
    uint32_t offset, size;
    bool writes;
} ExpectedAccess;

/* A tight record has an object cut down to what the source needs, and a watched one is tight too. */
typedef enum { RECORD_PLAIN, RECORD_TIGHT, RECORD_WATCHED } RecordKind;

typedef struct {
    const IrCase *subject; /* as the target lays it out */
    RecordKind kind;       /* unless that is plain, there is one record */
    bool needs_addresses;  /* the run depends on where the objects lie */
    RecordLayout layout;
    uint32_t size; /* of each record */
    size_t count;
    uint64_t start; /* of the first record, in the file */
    /* These hold `count` records each. */
    uint8_t *inputs, *outputs;
    uint8_t *rules;
    VEC(ExpectedAccess) accesses; /* of a watched record */
} Expectation;
typedef VEC(Expectation) Expectations;

static inline uint64_t expectation_end(const Expectation *expectation) {
    return expectation->start + (expectation->count * expectation->size);
}

typedef struct {
    unsigned release;
    unsigned rounds;
    uint64_t start;         /* where the records will lie in the file */
    RecordKind most_strict; /* of the kinds that are wanted */
    bool avoids_subnormals; /* no run is kept in which arithmetic meets one */
} RunPlan;

/* Draws inputs, and keeps those on which the case is defined and returns. The first expectation has the plain
 * records, which may be none, and the others follow it in the file. False if the case cannot be run by a
 * harness, or the evaluator does not model it. */
bool expect_runs(Evaluator *evaluator, const IrCase *subject, RunPlan plan, Expectations *expectations,
                 Error *why);
/* The arguments in a record, all lanes in order. */
IrLane *expect_arguments(const Expectation *expectation, const uint8_t *record, Arena *arena);
/* Does a result look impossible for those arguments, whatever the case chooses? It does if a lane differs
 * from a value that it always has, or from another lane that it always equals. */
bool expect_rules_out(Evaluator *evaluator, const IrCase *subject, unsigned release, IrLane *arguments,
                      const IrLane *result, Arena *arena);
