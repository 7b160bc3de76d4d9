/* Reductions that leave the shape of a case alone: flags, attributes, objects and constants. */
#include "ir/aliasing.h"
#include "ir/attachments.h"
#include "ir/float.h"
#include "reduce/case/reductions.h"

enum { LANES_TRIED = 16, LANE_CHANGES = 8 };

/* The `n`-th set bit, counting from 0. */
static IrBits nth_bit(IrBits bits, unsigned n) {
    while (n--)
        bits &= bits - 1;
    return bits & -bits;
}

static unsigned count_flags(Site site) {
    return site_value(site)->flags ? 1 + ir_count_ones(site_value(site)->flags) : 0;
}

/* All of them, or one. */
static void drop_flags(Site site, unsigned variant) {
    site_value(site)->flags &= variant ? ~(IrFlags)nth_bit(site_value(site)->flags, variant - 1) : 0;
}

/* The first variant drops them all. Then there is one for each row, and one for each excluded class. */
static unsigned count_in(const IrAttributes *attributes) {
    return 1 + ir_count_ones(ir_rows_on((IrHolder){.attributes = attributes})) +
           ir_count_ones(attributes->excluded_classes);
}

static void drop_from(IrAttributes *attributes, unsigned variant) {
    IrRows rows = ir_rows_on((IrHolder){.attributes = attributes});
    if (variant <= ir_count_ones(rows))
        ir_drop_attributes(attributes, variant ? nth_bit(rows, variant - 1) : rows);
    else
        attributes->excluded_classes &=
            ~(uint32_t)nth_bit(attributes->excluded_classes, variant - 1 - ir_count_ones(rows));
}

static unsigned count_attributes(Site site) {
    const IrAttributes *attributes = ir_attributes(site_value(site));
    return ir_attributes_equal(attributes, &ir_no_attributes) ? 0 : count_in(attributes);
}

static void drop_attributes(Site site, unsigned variant) {
    drop_from(site_value(site)->attributes, variant);
}

enum { CALL_EFFECTS, CALLEE_EFFECTS, CALLEE_RESULT, CALL_FIRST_OPERAND };

static unsigned count_call_promises(Site site) {
    const IrValue *call = site_value(site);
    return call->op == OP_CALL || call->effects || call->operand_attributes
               ? CALL_FIRST_OPERAND + call->operand_count
               : 0;
}

static void drop_call_promises(Site site, unsigned variant) {
    IrValue *call = site_value(site);
    IrFunction *callee = call->op == OP_CALL && !ir_is_builtin(ir_callee(site.function, call))
                             ? ir_callee(site.function, call)
                             : NULL;
    if (variant == CALL_EFFECTS)
        call->effects = NULL;
    else if (variant == CALLEE_EFFECTS && callee)
        callee->effects = (IrEffects){0};
    else if (variant == CALLEE_RESULT && callee)
        callee->result_attributes = ir_no_attributes;
    else if (variant >= CALL_FIRST_OPERAND && call->operand_attributes)
        call->operand_attributes[variant - CALL_FIRST_OPERAND] = ir_no_attributes;
}

enum {
    DROP_TRIPLE,
    DROP_LAYOUT,
    KEEP_NATIVE_WIDTHS, /* of a layout, only "n8:16:32:64" matters to most passes */
    DROP_EFFECTS,
    DROP_HINTS,
    DROP_MEMORY,
    DROP_CONVENTION,
    DROP_MARK,
    DROP_RESULT = DROP_MARK + IR_EFFECT_MARKS
};

static unsigned count_function_promises(Site site) {
    return site_is_whole(site) ? DROP_RESULT + count_in(&site.function->result_attributes) : 0;
}

static void drop_function_promises(Site site, unsigned variant) {
    IrFunction *function = site.function;
    IrCase *owner = function->owner;
    if (variant == DROP_TRIPLE) {
        owner->triple = "";
    } else if (variant == DROP_LAYOUT && owner->layout.pointer_width == ir_default_layout.pointer_width) {
        owner->layout_text = "";
        owner->layout = ir_default_layout;
    } else if (variant == KEEP_NATIVE_WIDTHS && strstr(owner->layout_text, "-n") &&
               owner->layout.pointer_width == ir_default_layout.pointer_width) {
        const char *widths = strstr(owner->layout_text, "-n") + 1;
        owner->layout_text = string_before(owner->arena, widths, "-");
        owner->layout = ir_default_layout;
    } else if (variant == DROP_EFFECTS) {
        function->effects = (IrEffects){0};
    } else if (variant == DROP_HINTS) {
        function->effects.hints = NULL;
    } else if (variant == DROP_MEMORY) {
        function->effects.forbidden = 0;
        function->effects.traits = NULL;
    } else if (variant == DROP_CONVENTION) {
        function->convention = 0;
        function->personality = NULL;
    } else if (variant >= DROP_RESULT) {
        drop_from(&function->result_attributes, variant - DROP_RESULT);
    } else if (variant >= DROP_MARK) {
        function->effects.marks &= ~(1U << (variant - DROP_MARK));
    }
}

static unsigned count_lane_changes(Site site) {
    const IrValue *value = site_value(site);
    if (value->op != OP_CONSTANT || value->type.kind == IR_POINTER)
        return 0;
    unsigned count = ir_lane_count(value->type);
    unsigned singly = count < LANES_TRIED ? count : LANES_TRIED;
    return LANE_CHANGES * (count < 2 ? count : 1 + singly);
}

/* The first way turns undef into poison, and the last copies the neighbour. */
static IrLane plainer_lane(IrType type, IrLane lane, IrLane neighbour, unsigned way) {
    IrBits mask = ir_all_ones(type.width);
    if (way == 0 && lane.state == LANE_UNDEF)
        return (IrLane){.state = LANE_POISON};
    if (way == LANE_CHANGES - 1)
        return neighbour;
    if (type.kind == IR_FLOAT) {
        const IrBits floats[] = {0,
                                 0,
                                 ir_float_bits(1, type.width),
                                 ir_float_bits(-1, type.width),
                                 lane.bits & (mask >> 1),
                                 ir_float_bits(2, type.width),
                                 ir_float_infinity(type.width)};
        return (IrLane){.bits = floats[way]};
    }
    const IrBits integers[] = {2,
                               0,
                               1,
                               mask,
                               (IrBits)(ir_signed(lane.bits, type.width) / 2),
                               lane.bits & (lane.bits - 1),
                               lane.bits - 1};
    return (IrLane){.bits = type.kind == IR_POINTER ? 0 : integers[way] & mask};
}

/* The first variants change all the lanes, the rest one each. */
static void change_lanes(Site site, unsigned variant) {
    const IrValue *constant = site_value(site);
    unsigned count = ir_lane_count(constant->type);
    unsigned which = variant / LANE_CHANGES;
    for (unsigned lane = which ? which - 1 : 0; lane < (which ? which : count); lane++) {
        IrLane neighbour = ir_is_vector(constant->type) ? constant->lanes[which ? (lane + 1) % count : 0]
                                                        : constant->lanes[lane];
        constant->lanes[lane] = plainer_lane(ir_lane_type(constant->type, lane), constant->lanes[lane],
                                             neighbour, variant % LANE_CHANGES);
    }
}

static unsigned count_objects(Site site) {
    return site_value(site)->op == OP_ALLOCA || site_value(site)->op == OP_GLOBAL ? 4 : 0;
}

/* An object becomes one integer, of 1 to 8 bytes. */
static void shrink_object(Site site, unsigned variant) {
    IrCase *owner = site.function->owner;
    IrType type = ir_integer(8U << variant);
    if (site_value(site)->op == OP_ALLOCA)
        site_value(site)->element = ARENA_COPY(owner->arena, IrType, &type, 1);
    else if (!owner->globals.items[site_value(site)->immediate].initializer)
        owner->globals.items[site_value(site)->immediate].type = type;
}

static unsigned count_alignments(Site site) {
    IrOp op = site_value(site)->op;
    return (op == OP_LOAD || op == OP_STORE || op == OP_ALLOCA) && site_value(site)->immediate > 1 &&
           !site_value(site)->ordering;
}

static void drop_alignment(Site site, unsigned variant) {
    (void)variant;
    site_value(site)->immediate = 1;
}

static unsigned count_orderings(Site site) {
    return site_value(site)->ordering && site_value(site)->op != OP_CALL ? 2 : 0;
}

/* It becomes a plain access, or the weakest atomic one. */
static void weaken_ordering(Site site, unsigned variant) {
    site_value(site)->ordering = variant ? IR_UNORDERED : 0;
}

static unsigned count_alias_metadata(Site site) {
    return site_value(site)->op != OP_SCOPE && ir_has_alias_metadata(site_value(site)) ? 1 + IR_NODE_KINDS
                                                                                       : 0;
}

/* All of it, or one kind. */
static void drop_alias_metadata(Site site, unsigned variant) {
    for (IrNodeKind kind = 0; kind < IR_NODE_KINDS; kind++)
        if (!variant || kind == variant - 1)
            site_value(site)->nodes[kind] = 0;
}

static unsigned count_global_details(Site site) {
    return site_value(site)->op == OP_GLOBAL &&
           !site.function->owner->globals.items[site_value(site)->immediate].function;
}

/* A global becomes one that is only declared. */
static void drop_global_details(Site site, unsigned variant) {
    (void)variant;
    IrGlobal *global = &site.function->owner->globals.items[site_value(site)->immediate];
    *global = (IrGlobal){.name = global->name, .type = global->type, .alignment = global->alignment};
}

static const Reduction reductions[] = {
    {.name = "drop-function-promises", .count = count_function_promises, .apply = drop_function_promises},
    {.name = "drop-attributes", .count = count_attributes, .apply = drop_attributes, .in_bulk = true},
    {.name = "drop-call-promises", .count = count_call_promises, .apply = drop_call_promises},
    {.name = "drop-flags", .count = count_flags, .apply = drop_flags, .in_bulk = true},
    {.name = "drop-alias-metadata",
     .count = count_alias_metadata,
     .apply = drop_alias_metadata,
     .in_bulk = true},
    {.name = "declare-global", .count = count_global_details, .apply = drop_global_details, .in_bulk = true},
    {.name = "weaken-ordering", .count = count_orderings, .apply = weaken_ordering, .in_bulk = true},
    {.name = "drop-alignment", .count = count_alignments, .apply = drop_alignment},
    {.name = "smaller-object", .count = count_objects, .apply = shrink_object},
    {.name = "plainer-constant", .count = count_lane_changes, .apply = change_lanes},
};

const Reductions reduce_details = {reductions, COUNT_OF(reductions)};
