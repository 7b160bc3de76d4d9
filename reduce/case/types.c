/* Reductions that change a type throughout a case: fewer lanes, or another width. */
#include "ir/retype.h"
#include "reduce/case/reductions.h"

enum { LANES_TRIED = 8 };

/* A change of type has its site at the first value that it would change. */
static bool is_first_with(Site site, bool same_count) {
    IrType type = site_value(site)->type;
    for (IrRef ref = 0; ref < site.ref; ref++) {
        IrType earlier = ir_value(site.function, ref)->type;
        if (same_count ? ir_is_vector(earlier) && earlier.count == type.count
                       : earlier.kind == type.kind && earlier.width == type.width)
            return false;
    }
    return true;
}

/* Each lane alone; each pair of the first few; each half. */
static unsigned count_lane_choices(Site site) {
    unsigned count = site_value(site)->type.count;
    if (!ir_is_vector(site_value(site)->type) || !is_first_with(site, true))
        return 0;
    unsigned tried = count < LANES_TRIED ? count : LANES_TRIED;
    return tried * (count > 2 ? tried : 1) + (count > 4 ? 2 : 0);
}

static void keep_lanes(Site site, unsigned variant) {
    unsigned count = site_value(site)->type.count;
    unsigned tried = count < LANES_TRIED ? count : LANES_TRIED;
    IrRetyping change = {.from_count = count,
                         .kept = {variant % tried, (variant % tried) + (variant / tried)}};
    if (variant >= tried * tried) {
        change.count = count / 2;
        for (unsigned lane = 0; lane < change.count; lane++)
            change.kept[lane] = lane + (variant % 2 * (count - change.count));
    } else if (variant >= tried) {
        change.count = 2;
    }
    if (change.kept[1] < count)
        ir_retype(site.function->owner, &change);
}

static unsigned count_reversals(Site site) {
    return ir_is_vector(site_value(site)->type) && is_first_with(site, true);
}

static void reverse_lanes(Site site, unsigned variant) {
    (void)variant;
    unsigned count = site_value(site)->type.count;
    IrRetyping change = {.from_count = count, .count = count};
    for (unsigned lane = 0; lane < count; lane++)
        change.kept[lane] = count - 1 - lane;
    ir_retype(site.function->owner, &change);
}

/* 0 halves every width. */
static const unsigned widths[] = {8, 16, 32, 4, 0};

static unsigned count_widths(Site site) {
    IrType type = site_value(site)->type;
    return (type.kind == IR_INTEGER || type.kind == IR_FLOAT) && type.width > 1 && is_first_with(site, false)
               ? COUNT_OF(widths)
               : 0;
}

static void change_width(Site site, unsigned variant) {
    IrType type = site_value(site)->type;
    if (type.kind == IR_INTEGER || widths[variant] == 32)
        ir_retype(site.function->owner, &(IrRetyping){.kind = type.kind,
                                                      .from_width = widths[variant] ? type.width : 0,
                                                      .width = widths[variant]});
}

static const Reduction reductions[] = {
    {.name = "fewer-lanes", .count = count_lane_choices, .apply = keep_lanes},
    {.name = "change-width", .count = count_widths, .apply = change_width},
    {.name = "reverse-lanes", .count = count_reversals, .apply = reverse_lanes},
};

const Reductions reduce_types = {reductions, COUNT_OF(reductions)};
