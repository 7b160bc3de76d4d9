/* Which arguments are worth trying as undef?
 *
 * Suppose the target samples an argument only once. Whatever it does with undef, it does with some value too.
 * If the source allows that for the value, it allows it for undef, where it may pick that value at every use.
 * So undef shows nothing new, unless the source would have to freeze what the target leaves varying. */
#include "oracle/pair.h"

#include "ir/cfg.h"
#include "ir/lanes.h"
#include "oracle/predicates.h"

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

static bool is_float_choice(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->flags & IR_NSZ || ir_op_has(value->op, TRAIT_ROUNDS);
}

static bool moves_lanes(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    IrShape shape = ir_ops[value->op].shape;
    return shape == SHAPE_SHUFFLE || shape == SHAPE_EXTRACT_ELEMENT || shape == SHAPE_REDUCE ||
           shape == SHAPE_BITCAST;
}

/* An operation on floats chooses afresh for each pick of its operands. So its choice lasts, as far as the
 * argument goes, unless each of its lanes takes every bit of that. */
static bool has_float_choice_apart_from(const IrCase *source, IrRef argument, Arena *arena) {
    const IrFunction *entry = ir_entry(source);
    bool mixes_lanes = any_value(source, moves_lanes, NULL);
    bool *has_all_bits = ARENA_NEW(arena, bool, entry->values.count);
    size_t derived_choices = 0;
    has_all_bits[argument] = true;
    for (IrRef ref = entry->argument_count; ref < entry->values.count; ref++) {
        const IrValue *value = ir_value(entry, ref);
        bool takes_all = false;
        for (unsigned i = 0; value->op != OP_SELECT && value->op != OP_PHI && i < value->operand_count; i++)
            takes_all |= has_all_bits[value->operands[i]];
        has_all_bits[ref] = takes_all && (value->op == OP_FNEG || value->op == OP_BITCAST);
        derived_choices +=
            takes_all && is_float_choice(entry, value, NULL) && !(mixes_lanes && value->type.count);
    }
    return count_values(source, is_float_choice, NULL) > derived_choices;
}

void pair_allow_undef_inputs(Pair *pair, Arena *arena) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    const Sampling *samplings = count_samples(target, arena);
    /* The address of a local is a choice that lasts as a freeze does. */
    bool source_freezes = ir_contains(pair->sides[SOURCE], OP_FREEZE) ||
                          (pair->observes_addresses && (pair->locals[SOURCE].count || pair->has_allocations));
    bool source_chooses = source_freezes || any_value(pair->sides[SOURCE], is_float_choice, NULL);
    pair->may_be_undef = ARENA_NEW(arena, bool, pair->lane_count);
    pair->may_be_partly_undef = ARENA_NEW(arena, bool, pair->lane_count);
    unsigned lane = 0;
    for (IrRef ref = 0; ref < source->argument_count; ref++) {
        bool is_compared = samplings[ref].times == MANY ||
                           ir_attributes_demand_defined(ir_attributes(ir_value(target, ref)));
        bool matters = is_compared || (samplings[ref].varies_result && source_chooses);
        matters &= !ir_attributes_demand_defined(ir_attributes(ir_value(source, ref)));
        bool bits_matter = is_compared || source_freezes ||
                           (matters && !pair->is_only_tested &&
                            has_float_choice_apart_from(pair->sides[SOURCE], ref, arena));
        pair->has_undef_inputs |= matters;
        for (unsigned i = 0; i < ir_lane_count(ir_value(source, ref)->type); i++, lane++) {
            pair->may_be_undef[lane] = matters;
            pair->may_be_partly_undef[lane] = bits_matter;
        }
    }
}
