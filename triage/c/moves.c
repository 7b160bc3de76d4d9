/* Reduction takes away all that the guilty pass does not need, and the passes before it then fold what is
 * left. These moves put back what real code has: unknown values, further uses, large blocks, and the
 * conditions from which LLVM infers flags. */
#include "triage/c/moves.h"

#include "ir/build.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "ir/retype.h"
#include "ir/verify.h"

enum { MOST_INSTRUCTIONS = 90, MOST_ARGUMENTS = 8, SITES_TRIED = 8 };

/* One instruction of the entry, and a builder that stands before it, or after the phis of its block. */
typedef struct {
    Mover *mover;
    IrFunction *function;
    IrRef ref;
    IrValue value; /* a copy, since building moves the values */
    IrBuilder builder;
} Site;

static bool is_number(IrType type) {
    return type.kind == IR_INTEGER || type.kind == IR_FLOAT;
}

static unsigned draw(Site *site, size_t limit) {
    return rng_below(&site->mover->rng, limit);
}

static IrRef number(Site *site, IrType type, IrBits bits) {
    return ir_add_number(site->function, type, bits);
}

static IrRef compare(Site *site, unsigned predicate, IrRef one, IrRef other) {
    IrType type = ir_type_of(&site->builder, one);
    return ir_with_immediate(&site->builder,
                             IR_BUILD(&site->builder, type.kind == IR_FLOAT ? OP_FCMP : OP_ICMP,
                                      ir_integer_like(type, 1), one, other),
                             predicate);
}

static void set_operand(Site *site, unsigned index, IrRef operand) {
    ir_value(site->function, site->ref)->operands[index] = operand;
}

/* The number of one of the site's operands that is a number; or IR_NONE. */
static unsigned draw_operand(Site *site) {
    unsigned index = site->value.operand_count ? draw(site, site->value.operand_count) : IR_NONE;
    bool must_be_constant =
        (site->value.op == OP_SHUFFLE && index == 2) || (site->value.op == OP_SWITCH && index);
    return index != IR_NONE && !must_be_constant &&
                   is_number(ir_operand(site->function, &site->value, index)->type)
               ? index
               : IR_NONE;
}

static void stand_after(Site *site) {
    site->builder.place.index += site->value.op != OP_PHI;
}

static bool take_argument(Site *site) {
    unsigned index = draw_operand(site);
    if (index == IR_NONE || ir_is_instruction(ir_operand(site->function, &site->value, index)))
        return false;
    set_operand(site, index,
                ir_add_argument(site->function, ir_operand(site->function, &site->value, index)->type));
    return true;
}

/* Reduction leaves many constants, and one unknown value among them is not enough to stop the folding. */
static bool take_many_arguments(Site *site) {
    IrFunction *function = site->function;
    unsigned percent = 30 + (30 * draw(site, 3));
    unsigned added = 0;
    for (IrRef ref = 0, count = (IrRef)function->values.count; ref < count; ref++) {
        const IrValue user = *ir_value(function, ref);
        for (unsigned i = 0; i < user.operand_count && user.op != OP_SWITCH && user.op != OP_GEP; i++) {
            const IrValue operand = *ir_operand(function, &user, i);
            if (operand.op != OP_CONSTANT || !is_number(operand.type) || (user.op == OP_SHUFFLE && i == 2) ||
                function->argument_count + added >= MOST_ARGUMENTS ||
                !rng_percent(&site->mover->rng, percent))
                continue;
            user.operands[i] = ir_add_argument(function, operand.type);
            added++;
        }
    }
    return added;
}

static bool mix_in_argument(Site *site) {
    unsigned index = draw_operand(site);
    if (index == IR_NONE || site->value.op == OP_PHI)
        return false;
    IrRef operand = site->value.operands[index];
    IrType type = ir_type_of(&site->builder, operand);
    IrOp op = type.kind == IR_FLOAT ? OP_FADD : (IrOp[]){OP_XOR, OP_ADD}[draw(site, 2)];
    set_operand(site, index,
                IR_BUILD(&site->builder, op, type, operand, ir_add_argument(site->function, type)));
    return true;
}

static bool define_constant(Site *site) {
    static const int small[] = {1, 2, 3, 5, 7, -1, -2, 16, 100};
    unsigned index = draw_operand(site);
    if (index == IR_NONE || ir_operand(site->function, &site->value, index)->op != OP_CONSTANT)
        return false;
    IrType type = ir_operand(site->function, &site->value, index)->type;
    int drawn = small[draw(site, COUNT_OF(small))];
    set_operand(site, index,
                number(site, type, type.kind == IR_FLOAT ? ir_float_bits(drawn, type.width) : (IrBits)drawn));
    return true;
}

/* From a range, LLVM infers nuw, nsw, nneg, samesign, disjoint and `range`. */
static bool limit_argument(Site *site) {
    unsigned index = draw_operand(site);
    IrRef argument = index == IR_NONE ? IR_NONE : site->value.operands[index];
    IrType type = index == IR_NONE ? (IrType){0} : ir_type_of(&site->builder, argument);
    if (type.kind != IR_INTEGER || type.width < 2 || ir_value(site->function, argument)->op != OP_ARGUMENT)
        return false;
    IrBuilder first = {site->function, {0}};
    unsigned bits = (unsigned[]){1, 2, 3, type.width / 2U, type.width - 1U}[draw(site, 5)];
    IrOp op = (IrOp[]){OP_AND, OP_AND, OP_OR, OP_UMIN}[draw(site, 4)];
    IrRef limited = IR_BUILD(&first, op, type, argument,
                             number(site, type, draw(site, 4) ? ir_all_ones(bits) : ~ir_all_ones(bits)));
    ir_replace_uses(site->function, argument, limited);
    return true;
}

static IrRef condition_of_flag(Site *site) {
    const IrValue *value = &site->value;
    IrBuilder *builder = &site->builder;
    IrRef one = value->operands[0];
    IrRef other = value->operands[value->operand_count > 1];
    IrType type = ir_type_of(builder, one);
    if (value->flags & IR_NUW && value->op >= OP_ADD && value->op <= OP_MUL) {
        IrOp checked = (IrOp[]){OP_UADD_OVERFLOW, OP_USUB_OVERFLOW, OP_UMUL_OVERFLOW}[value->op - OP_ADD];
        IrRef both =
            IR_BUILD(builder, checked, ir_overflow_type(type, site->function->owner->arena), one, other);
        IrRef parts[2];
        for (uint32_t i = 0; i < 2; i++) {
            parts[i] = IR_BUILD(builder, OP_EXTRACT_VALUE, i ? ir_integer(1) : type, both);
            ir_set_links(site->function, parts[i], &i, 1);
        }
        ir_replace_uses(site->function, site->ref, parts[0]);
        return IR_BUILD(builder, OP_XOR, ir_integer(1), parts[1], number(site, ir_integer(1), 1));
    }
    if (value->flags & IR_DISJOINT)
        return compare(site, IR_EQ, IR_BUILD(builder, OP_AND, type, one, other), number(site, type, 0));
    return value->flags & (IR_NNEG | IR_SAMESIGN | IR_NUW) ? compare(site, IR_SGE, one, number(site, type, 0))
                                                           : IR_NONE;
}

/* C cannot write most flags, but it can assume what they promise. */
static bool assume_flag(Site *site) {
    IrType type = site->value.operand_count ? ir_operand(site->function, &site->value, 0)->type : (IrType){0};
    IrRef condition = type.kind == IR_INTEGER && !type.count ? condition_of_flag(site) : IR_NONE;
    if (condition != IR_NONE)
        IR_BUILD(&site->builder, OP_ASSUME, (IrType){0}, condition);
    return condition != IR_NONE;
}

static bool add_nsw(Site *site) {
    ir_value(site->function, site->ref)->flags |=
        site->value.op >= OP_ADD && site->value.op <= OP_MUL ? IR_NSW : 0;
    return ir_value(site->function, site->ref)->flags != site->value.flags;
}

static IrRef new_array(Site *site) {
    IrRef array = ir_add_argument(site->function, ir_pointer(&site->function->owner->layout));
    ir_edit_attributes(site->function, array)->marks = IR_NOALIAS;
    return array;
}

/* The element of a new array that belongs to this round, if the block begins with a counter. */
static IrRef new_element(Site *site, IrType element) {
    const IrRefs *instructions = &site->function->blocks.items[site->builder.place.block].instructions;
    IrRef counter = instructions->items[draw(site, 2) % instructions->count];
    IrType type = ir_type_of(&site->builder, counter);
    IrRef array = new_array(site);
    if (ir_value(site->function, counter)->op != OP_PHI || type.kind != IR_INTEGER || type.count)
        return array;
    IrRef address = IR_BUILD(&site->builder, OP_GEP, ir_type_of(&site->builder, array), array, counter);
    ir_value(site->function, address)->element =
        ARENA_COPY(site->function->owner->arena, IrType, &element, 1);
    return address;
}

static IrRef load(Site *site, IrType type, IrRef address) {
    return ir_with_immediate(&site->builder, IR_BUILD(&site->builder, OP_LOAD, type, address), 1);
}

static void store(Site *site, IrRef value, IrRef address) {
    ir_with_immediate(&site->builder, IR_BUILD(&site->builder, OP_STORE, (IrType){0}, value, address), 1);
}

static bool load_operand(Site *site) {
    unsigned index = draw_operand(site);
    if (index == IR_NONE || site->value.op == OP_PHI ||
        ir_is_instruction(ir_operand(site->function, &site->value, index)))
        return false;
    IrType type = ir_operand(site->function, &site->value, index)->type;
    set_operand(site, index, load(site, type, new_element(site, type)));
    return true;
}

static bool store_value(Site *site) {
    if (!is_number(site->value.type))
        return false;
    stand_after(site);
    IrRef value = site->ref;
    IrType type = site->value.type;
    if (type.width == 1)
        value = IR_BUILD(&site->builder, OP_ZEXT, type = ir_integer_like(type, 32), value);
    store(site, value, new_element(site, type));
    return true;
}

/* A large block is not duplicated, speculated or unrolled, and arithmetic makes a loop worth vectorizing. */
static bool enlarge_block(Site *site) {
    IrBuilder *builder = &site->builder;
    IrType type = ir_integer(32);
    IrCfg cfg = ir_cfg(site->function, site->function->owner->arena);
    uint32_t place = cfg.position[builder->place.block];
    bool is_in_loop = false;
    for (uint32_t header = 0; header <= place && header < cfg.count; header++)
        is_in_loop |= cfg.loop_end[header] != IR_NONE && cfg.loop_end[header] >= place;
    if (!is_in_loop)
        return false;
    IrRef address = new_element(site, type);
    IrRef loaded = load(site, type, address);
    IrRef sum = loaded;
    for (unsigned round = 1, rounds = 4 + draw(site, 3); round <= rounds; round++) {
        IrRef shifted = IR_BUILD(builder, OP_LSHR, type, sum, number(site, type, round + 2));
        IrRef mixed = IR_BUILD(builder, OP_XOR, type, sum, shifted);
        sum = IR_BUILD(builder, OP_ADD, type, mixed,
                       IR_BUILD(builder, OP_OR, type, loaded, number(site, type, (10 * round) + 1)));
    }
    store(site, sum, address);
    return true;
}

/* A store of a constant, or of what was just loaded, is often dropped or becomes a memset or a memcpy. */
static bool compute_stored_values(Site *site) {
    IrFunction *function = site->function;
    bool has_any = false;
    for (IrRef ref = 0, count = (IrRef)function->values.count; ref < count; ref++) {
        const IrValue *stored =
            ir_value(function, ref)->op == OP_STORE ? ir_operand(function, ir_value(function, ref), 0) : NULL;
        if (!stored || (stored->op != OP_LOAD && stored->op != OP_CONSTANT) || !is_number(stored->type))
            continue;
        IrType type = stored->type;
        IrBuilder builder = {function, ir_places(function, function->owner->arena)[ref]};
        IrRef sum = IR_BUILD(&builder, type.kind == IR_FLOAT ? OP_FADD : OP_ADD, type,
                             ir_value(function, ref)->operands[0], ir_add_argument(function, type));
        ir_value(function, ref)->operands[0] = sum;
        has_any = true;
    }
    return has_any;
}

static bool restrict_pointers(Site *site) {
    bool has_any = false;
    for (IrRef ref = 0; ref < site->function->argument_count; ref++) {
        if (ir_value(site->function, ref)->type.kind == IR_POINTER) {
            ir_edit_attributes(site->function, ref)->marks |= IR_NOALIAS;
            has_any = true;
        }
    }
    return has_any;
}

static IrRef observation_of_float(Site *site, IrRef value, IrType type) {
    if (draw(site, 2))
        return compare(site, 1 + draw(site, IR_FCMP_PREDICATES - 2), value,
                       number(site, type, site->mover->result));
    IrRef test = IR_BUILD(&site->builder, OP_IS_FPCLASS, ir_integer_like(type, 1), value);
    return ir_with_immediate(&site->builder, test, draw(site, 2) ? IR_CLASS_NAN : IR_CLASS_INFINITY);
}

static IrRef observation_of_integer(Site *site, IrRef value, IrType type) {
    static const IrOp divisions[] = {OP_SDIV, OP_UDIV, OP_ASHR, OP_LSHR};
    IrRef other = draw(site, site->function->values.count);
    if (!ir_type_equal(ir_type_of(&site->builder, other), type) || other == value)
        other = number(site, type, draw(site, 3) ? site->mover->result : 0);
    switch (draw(site, 4)) {
    case 0:
        return IR_BUILD(&site->builder, draw(site, 2) ? OP_SEXT : OP_ZEXT, ir_integer_like(type, 64), value);
    case 1:
        return IR_BUILD(&site->builder, divisions[draw(site, COUNT_OF(divisions))], type, value,
                        number(site, type, 1 + draw(site, 4)));
    default:
        return compare(site, draw(site, IR_ICMP_PREDICATES), value, other);
    }
}

/* A processor has no poison. A later fold that trusts the wrong flag turns it into a wrong value. */
static bool observe_result(Site *site) {
    IrFunction *function = site->function;
    if (site->value.op != OP_RET || !is_number(function->result))
        return false;
    IrRef value = site->value.operands[0];
    if (function->result.count && draw(site, 2))
        value = ir_build_lane(&site->builder, value, draw(site, function->result.count));
    IrType type = ir_type_of(&site->builder, value);
    value = (type.kind == IR_FLOAT ? observation_of_float : observation_of_integer)(site, value, type);
    set_operand(site, 0, value);
    function->result = ir_type_of(&site->builder, value);
    function->result_attributes = ir_no_attributes;
    return true;
}

static bool change_width(Site *site) {
    IrType type = site->value.operand_count && draw(site, 2)
                      ? ir_operand(site->function, &site->value, 0)->type
                      : site->value.type;
    unsigned width = (unsigned[]){8, 16, 32, 32, 64}[draw(site, 5)];
    if (!is_number(type) || type.width == 1 || type.width == width || (type.kind == IR_FLOAT && width < 32))
        return false;
    ir_retype(site->function->owner,
              &(IrRetyping){.kind = type.kind, .from_width = type.width, .width = width});
    return true;
}

static bool change_lane_count(Site *site) {
    IrRetyping change = {site->value.type.count, .count = 2U << draw(site, 4)};
    if (!ir_is_vector(site->value.type) || change.count == change.from_count)
        return false;
    for (unsigned lane = 0; lane < change.count; lane++)
        change.kept[lane] = lane % change.from_count;
    ir_retype(site->function->owner, &change);
    return true;
}

static const struct {
    bool (*apply)(Site *site); /* NULL for one of the generator's mutations */
    unsigned weight, weight_in_loops;
} moves[] = {
    {NULL, 12, 8},
    {take_argument, 6, 6},
    {take_many_arguments, 4, 3},
    {mix_in_argument, 4, 3},
    {define_constant, 5, 5},
    {limit_argument, 3, 2},
    {assume_flag, 3, 2},
    {add_nsw, 2, 2},
    {load_operand, 2, 3},
    {store_value, 4, 4},
    {compute_stored_values, 4, 8},
    {enlarge_block, 0, 8},
    {restrict_pointers, 1, 4},
    {observe_result, 5, 2},
    {change_width, 5, 4},
    {change_lane_count, 3, 1},
};

static Site draw_site(Mover *mover, IrFunction *function) {
    uint32_t block = rng_below(&mover->rng, function->blocks.count);
    const IrRefs *instructions = &function->blocks.items[block].instructions;
    uint32_t index = rng_below(&mover->rng, instructions->count);
    IrRef ref = instructions->items[index];
    while (ir_value(function, instructions->items[index])->op == OP_PHI)
        index++;
    return (Site){mover, function, ref, *ir_value(function, ref), {function, {block, index}}};
}

static IrCase *if_valid(IrCase *subject, unsigned release) {
    ir_tidy_fully(subject);
    return ir_instruction_count(subject) <= MOST_INSTRUCTIONS &&
                   ir_entry(subject)->argument_count <= MOST_ARGUMENTS &&
                   ir_verify(subject, release, &(Error){.arena = subject->arena})
               ? subject
               : NULL;
}

/* NULL if the move that was drawn does not apply. */
static IrCase *move_once(Mover *mover, const IrCase *parent, Arena *arena) {
    size_t drawn = 0;
    bool has_loops = ir_cfg(ir_entry(parent), arena).has_loops;
    for (unsigned i = 0, total = 0; i < COUNT_OF(moves); i++) {
        unsigned weight = has_loops ? moves[i].weight_in_loops : moves[i].weight;
        drawn = rng_below(&mover->rng, total += weight) < weight ? i : drawn;
    }
    if (!moves[drawn].apply) {
        mover->mutator.stays_near = rng_percent(&mover->rng, 50);
        return gen_mutant(&mover->mutator, parent, rng_next(&mover->rng), arena);
    }
    IrCase *moved = ir_copy(parent, arena);
    for (unsigned attempt = 0; attempt < SITES_TRIED; attempt++) {
        Site site = draw_site(mover, ir_entry(moved));
        if (moves[drawn].apply(&site))
            return if_valid(moved, mover->mutator.release);
    }
    return NULL;
}

IrCase *move_case(Mover *mover, const IrCase *parent, Arena *arena) {
    enum { ATTEMPTS = 8 };
    IrCase *moved = NULL;
    unsigned left = (unsigned[]){1, 1, 2, 2, 3, 4}[rng_below(&mover->rng, 6)];
    for (unsigned attempt = 0; left && attempt < ATTEMPTS; attempt++) {
        IrCase *next = move_once(mover, moved ? moved : parent, arena);
        moved = next ? next : moved;
        left -= next != NULL;
    }
    return moved;
}

void move_to_width(IrCase *subject, unsigned width) {
    const IrFunction *entry = ir_entry(subject);
    bool is_used[IR_MAX_WIDTH + 1] = {false};
    for (IrRef ref = 0; ref < entry->values.count; ref++)
        if (ir_value(entry, ref)->type.kind == IR_INTEGER)
            is_used[ir_value(entry, ref)->type.width] = true;
    unsigned narrowest = 2;
    while (narrowest < 64 && !is_used[narrowest])
        narrowest++;
    for (unsigned old = 64; old >= narrowest; old--)
        if (is_used[old])
            ir_retype(
                subject,
                &(IrRetyping){.kind = IR_INTEGER, .from_width = old, .width = old == narrowest ? width : 64});
}

IrCase *move_without(const IrCase *subject, IrRef ref, unsigned operand, unsigned release, Arena *arena) {
    const IrValue *value = ir_value(ir_entry(subject), ref);
    if (!ir_is_instruction(value) || ir_op_has(value->op, TRAIT_TERMINATOR) ||
        (value->type.kind == IR_VOID
             ? operand > 0
             : operand >= value->operand_count ||
                   !ir_type_equal(value->type, ir_operand(ir_entry(subject), value, operand)->type)))
        return NULL;
    IrCase *copy = ir_copy(subject, arena);
    if (value->type.kind != IR_VOID)
        ir_replace_uses(ir_entry(copy), ref, value->operands[operand]);
    ir_remove(ir_entry(copy), ref);
    return if_valid(copy, release);
}

static bool is_ordinary(IrType type) {
    enum { WIDEST_VECTOR = 512 };
    for (unsigned i = 0; ir_is_aggregate(type) && i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        if (!is_ordinary(type.members[i]))
            return false;
    bool is_width = type.width <= 1 || (type.width >= 8 && ir_count_ones(type.width) == 1);
    return !ir_is_vector(type)
               ? is_width
               : is_width && type.width <= 64 && type.count > 1 && ir_count_ones(type.count) == 1 &&
                     type.count * type.width <= WIDEST_VECTOR;
}

bool has_ordinary_types(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (!is_ordinary(ir_value(subject->functions.items[f], ref)->type))
                return false;
    return true;
}
