/* Which arguments are worth trying as undef?
 *
 * Suppose the target samples an argument only once. Whatever it does with undef, it does with some value too.
 * If the source allows that for the value, it allows it for undef, where it may pick that value at every use.
 * So undef shows nothing new, unless the source would have to freeze what the target leaves varying. */
#include "oracle/pair.h"

#include "ir/cfg.h"
#include "ir/lanes.h"

enum { MANY = 2 };

/* How often a value is sampled, up to MANY. */
typedef struct {
    uint8_t times;
    bool varies_result; /* some sample reaches the outside without passing a freeze */
} Sampling;

static bool repeats_a_lane(const IrValue *mask) {
    for (unsigned i = 0; i < mask->type.count; i++)
        if (ir_mask_repeats_lane(mask, i))
            return true;
    return false;
}

/* What needs a single value compares samples, and what goes into memory or a call may be read many times. */
static Sampling sampling_by(const IrFunction *function, const IrValue *user, unsigned operand,
                            Sampling of_user) {
    bool many = ir_attributes_demand_defined(ir_attributes(user)) ||
                ir_attributes_demand_defined(ir_operand_attributes(user, operand));
    if (user->op == OP_RET)
        return (Sampling){ir_attributes_demand_defined(&function->result_attributes) ? MANY : 1, true};
    if (many || ir_op_has(user->op, TRAIT_EFFECT | TRAIT_MEMORY) ||
        (user->op == OP_SHUFFLE && repeats_a_lane(ir_operand(function, user, 2))))
        return (Sampling){MANY, true};
    if (user->op == OP_FREEZE)
        return (Sampling){1, false};
    return (Sampling){of_user.times ? of_user.times : 1, of_user.varies_result};
}

static Sampling *count_samples(const IrFunction *function, Arena *arena) {
    Sampling *samplings = ARENA_NEW(arena, Sampling, function->values.count);
    IrCfg cfg = ir_cfg(function, arena);
    for (uint32_t place = cfg.count; place--;) {
        const IrRefs *instructions = &function->blocks.items[cfg.order[place]].instructions;
        for (size_t index = instructions->count; index--;) {
            const IrValue *user = ir_value(function, instructions->items[index]);
            for (unsigned i = 0; i < user->operand_count; i++) {
                Sampling more = sampling_by(function, user, i, samplings[instructions->items[index]]);
                Sampling *total = &samplings[user->operands[i]];
                total->times = cfg.has_loops || total->times ? MANY : more.times;
                total->varies_result |= more.varies_result;
            }
        }
    }
    return samplings;
}

/* Floats make choices too, which last as a freeze does. */
static bool makes_lasting_choice(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++) {
            const IrValue *value = ir_value(subject->functions.items[f], ref);
            if (value->op == OP_FREEZE || value->flags & IR_NSZ || ir_op_has(value->op, TRAIT_ROUNDS))
                return true;
        }
    }
    return false;
}

void pair_allow_undef_inputs(Pair *pair, Arena *arena) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    const Sampling *samplings = count_samples(target, arena);
    bool source_freezes = makes_lasting_choice(pair->sides[SOURCE]);
    pair->may_be_undef = ARENA_NEW(arena, bool, pair->lane_count);
    pair->may_be_partly_undef = ARENA_NEW(arena, bool, pair->lane_count);
    unsigned lane = 0;
    for (IrRef ref = 0; ref < source->argument_count; ref++) {
        bool is_compared = samplings[ref].times == MANY ||
                           ir_attributes_demand_defined(ir_attributes(ir_value(target, ref)));
        bool matters = is_compared || (samplings[ref].varies_result && source_freezes);
        /* A float's choices are made afresh for each pick, so only a real freeze breaks the argument above.
         */
        bool bits_matter = is_compared || ir_contains(pair->sides[SOURCE], OP_FREEZE);
        matters &= !ir_attributes_demand_defined(ir_attributes(ir_value(source, ref)));
        pair->has_undef_inputs |= matters;
        for (unsigned i = 0; i < ir_lane_count(ir_value(source, ref)->type); i++, lane++) {
            pair->may_be_undef[lane] = matters;
            pair->may_be_partly_undef[lane] = bits_matter;
        }
    }
}
