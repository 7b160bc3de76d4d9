/* Which two accesses may not touch the same byte, by !tbaa, by alias scopes and by noalias arguments.
 *
 * Each tier keeps a log of a run's accesses, and holds a new one against the earlier ones. To know which
 * pointers are based on an argument, it gives that argument an identity: a bit of its own in the
 * provenance. */
#pragma once

#include "ir/aliasing.h"
#include "oracle/pair.h"

enum { IDENTIFYING_MARKS = IR_NOALIAS | IR_DEAD_ON_RETURN | IR_DEAD_ON_UNWIND };

/* One call of a defined function. */
typedef struct Invocation {
    const struct Invocation *caller;
    const IrFunction *function;
    const IrValue *call; /* NULL for the entry */
    unsigned depth;
    Provenance *identities; /* for each argument; 0 unless it has one of those marks, or `initializes` */
    Provenance noalias;     /* the identities of the noalias arguments, its callers' included */
    /* What is written through these is poison once the call has returned, or has unwound. */
    Provenance dead_on_return, dead_on_unwind;
    bool lacks_identities; /* all were taken */
} Invocation;

/* `taken` counts the identities of the run. */
const Invocation *invocation_begin(const Invocation *caller, const IrFunction *function, const IrValue *call,
                                   unsigned *taken, Arena *arena);
/* Does the instruction, or a call that it runs within, have metadata on aliasing? */
bool invocation_has_alias_metadata(const Invocation *invocation, const IrValue *instruction);

/* An entry of the log is an access, an OP_SCOPE, or the start of a local's life. */
typedef struct {
    const Invocation *invocation;
    const IrValue *instruction;
    bool writes;
    uint32_t tag;          /* its !tbaa; or 0 */
    uint64_t offset, size; /* of the field that has the tag; a size of 0 for the whole access */
} AccessSite;
typedef VEC(AccessSite) AccessSites;

/* The whole access, and then each field that its !tbaa.struct lists. */
AccessSites access_sites(const Invocation *invocation, const IrValue *instruction, bool writes, Arena *arena);

static inline bool access_starts_life(AccessSite site) {
    return site.instruction->op == OP_ALLOCA || site.instruction->op == OP_LIFETIME_START;
}

/* When it is undefined that two accesses overlap. */
typedef struct {
    bool always;
    Provenance identities; /* or if just one of the two pointers has one of these */
} Exclusion;

Exclusion exclusion_between(const Pair *pair, Side side, AccessSite earlier, AccessSite later,
                            IrScopes renewed);
