/* What LLVM's analyses print about a function. Each statement that the evaluator can test is a **claim**. */
#pragma once

#include "ir/ir.h"

typedef enum {
    CLAIM_BOUND,       /* `value` compares with `bits` as `predicate` says */
    CLAIM_UNUSED_BITS, /* the instruction `other` does not depend on those `bits` of its operand `value` */
    CLAIM_NO_ALIAS,    /* the accesses `value` and `other` have no byte in common */
} ClaimKind;

typedef struct {
    ClaimKind kind;
    IrRef value, other;
    IrPredicate predicate;
    IrBits bits;
    uint32_t block; /* a bound holds only for the uses in this one; or IR_NONE */
} Claim;

typedef VEC(Claim) Claims;

typedef struct {
    const char *pass;    /* one that acts on what the analysis says */
    const char *printer; /* passes that leave a name on each value, and then print the analysis */
    const char *option;  /* that the printer needs; or NULL */
    const char *heading; /* what it prints just before the name of each function */
    /* Adds the claims of one line. `before` is the line above it. */
    void (*read)(const IrFunction *function, const char *before, const char *line, Claims *claims);
} PrintedAnalysis;

/* NULL if there is none for that pass. */
const PrintedAnalysis *claims_analysis_for(const char *pass);
/* `log` is what the printer wrote, and `function` is from its output. What cannot be read is passed over. */
Claims claims_read(const PrintedAnalysis *analysis, const char *log, const char *name,
                   const IrFunction *function);
