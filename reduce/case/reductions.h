/* The ways to shrink a case. Each says only what could change; the driver decides which changes to keep. */
#pragma once

#include "oracle/eval/eval.h"

/* One value of a case that may be changed. */
typedef struct {
    IrFunction *function;
    IrRef ref;
    const IrLane *seen; /* its value in the counterexample, or NULL */
} Site;

typedef struct {
    const char *name;
    /* How many variants there are at the site. */
    unsigned (*count)(Site site);
    /* The result may be invalid, or no smaller. */
    void (*apply)(Site site, unsigned variant);
    bool in_bulk;    /* it is worth applying to a run of sites at once */
    bool in_strides; /* or else, in a large case, trying at a few sites that are far apart */
} Reduction;

typedef struct {
    const Reduction *items;
    size_t count;
} Reductions;

extern const Reductions reduce_values, reduce_blocks, reduce_types, reduce_details, reduce_order;

static inline IrValue *site_value(Site site) {
    return ir_value(site.function, site.ref);
}

static inline bool site_is_in_entry(Site site) {
    return site.function == ir_entry(site.function->owner);
}

/* A reduction of the whole function has its site at the first terminator. */
static inline bool site_is_whole(Site site) {
    return site.function->blocks.count && site_value(site) == ir_terminator(site.function, 0);
}

/* order.c */
bool reduce_has_plain_symbols(const IrCase *subject);

/* size.c. Compared in order, so that every step that is kept makes the case smaller. */
enum {
    SIZE_INSTRUCTIONS,
    SIZE_UNDEF,
    SIZE_LANES,
    SIZE_FOLDABLE, /* instructions that have only constants for operands, which hides what a fold matches */
    SIZE_ARGUMENTS,
    SIZE_PROMISES,
    SIZE_WIDTHS,
    SIZE_OPERATIONS,
    SIZE_CONSTANTS,
    SIZE_DISORDER, /* settles ties, so that mirror images end as one text */
    SIZE_PARTS
};

typedef struct {
    uint64_t parts[SIZE_PARTS];
} CaseSize;

/* With `prefers_arguments`, every constant operand counts as foldable. */
CaseSize reduce_size(const IrCase *subject, unsigned release, bool prefers_arguments);
int reduce_compare_sizes(const CaseSize *one, const CaseSize *other);
