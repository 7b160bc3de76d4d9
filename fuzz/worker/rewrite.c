/* A rewrite is known by the operations that went and those that came. Where many did, several folds are mixed
 * up, and nothing can be learnt. */
#include "fuzz/worker/rewrite.h"

#include "base/hash.h"

enum { MOST_CHANGED = 3 };

typedef struct {
    int operations[IR_OP_COUNT], flags[IR_OP_COUNT];
} OperationChanges;

static void count(OperationChanges *changes, const IrFunction *function, int sign) {
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++) {
        changes->operations[value->op] += ir_is_instruction(value) ? sign : 0;
        changes->flags[value->op] +=
            sign * (int)(value->flags + (ir_is_instruction(value) && value->attributes));
    }
}

RewriteFeatures rewrite_features(const IrCase *before, const IrCase *after, uint64_t salt) {
    OperationChanges changes = {0};
    count(&changes, ir_entry(before), -1);
    count(&changes, ir_entry(after), 1);
    uint64_t rewrite = salt;
    uint64_t reflagging = ~salt;
    unsigned gone = 0;
    unsigned came = 0;
    unsigned reflagged = 0;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        int change = changes.operations[op];
        gone += change < 0;
        came += change > 0;
        reflagged += !change && changes.flags[op];
        if (change)
            rewrite = hash_combine(rewrite, (2 * (uint64_t)op) + (change > 0));
        else if (changes.flags[op])
            reflagging = hash_combine(reflagging, (2 * (uint64_t)op) + (changes.flags[op] > 0));
    }
    RewriteFeatures features = {0};
    /* If several went and none came, it may only be dead code that went. */
    unsigned most = came ? MOST_CHANGED : 1;
    if (gone + came > 0 && gone + came <= most)
        features.items[features.count++] = rewrite;
    if (reflagged == 1 && gone + came <= 1)
        features.items[features.count++] = reflagging;
    return features;
}
