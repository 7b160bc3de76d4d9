/* i1 stays as it is. Constants are carried along by ir_retype. */
#include "workflow/check/widths.h"

#include "ir/edit.h"
#include "ir/release.h"
#include "ir/retype.h"
#include "ir/verify.h"

/* Marks each width that the case has, and returns the first; or 0. */
static unsigned find_widths(const IrCase *subject, bool *is_used) {
    unsigned first = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            if (value->op == OP_CONSTANT || value->type.kind != IR_INTEGER || value->type.width == 1)
                continue;
            is_used[value->type.width] = true;
            first = first ? first : value->type.width;
        }
    }
    return first;
}

bool widths_change(IrCase *source, IrCase *target, unsigned width, Error *error) {
    IrCase *sides[] = {source, target};
    bool is_used[IR_MAX_WIDTH + 1] = {0};
    unsigned first = find_widths(source, is_used);
    find_widths(target, is_used);
    if (!first)
        return FAIL(error, "it has no integer whose width could be changed");
    if (first == width)
        return true;
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        ir_tidy(sides[side], IR_KEEP_UNUSED);
    /* In this order, no type is changed into one that is still to be changed. */
    for (unsigned step = 2; step <= IR_MAX_WIDTH; step++) {
        unsigned old = width > first ? IR_MAX_WIDTH + 2 - step : step;
        unsigned scaled = old * width / first;
        if (is_used[old] && (scaled * first != old * width || scaled < 2 || scaled > IR_MAX_WIDTH))
            return FAIL(error, "i%u cannot be scaled as i%u is", old, first);
        for (size_t side = 0; is_used[old] && side < COUNT_OF(sides); side++)
            ir_retype(sides[side], &(IrRetyping){.kind = IR_INTEGER, .from_width = old, .width = scaled});
    }
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        ir_tidy(sides[side], IR_KEEP_UNUSED);
        if (!ir_verify(sides[side], IR_NEWEST_RELEASE, error))
            return FAIL(error, "it cannot be given this width (%s)", error->message);
    }
    return true;
}
