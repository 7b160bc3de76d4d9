/* Pointer arithmetic and comparison. Where a local lies is a choice, so what depends on it is CHOSEN. */
#include "oracle/eval/machine.h"

static bool in_bounds(WorldObject object, uint64_t address) {
    return address >= object.base && address - object.base <= object.size;
}

bool machine_has_left_local(const Machine *machine, unsigned row, IrBits pointer) {
    return points_to_local(pointer) &&
           !in_bounds(machine_object(machine, row, pointer_object(pointer)), (uint64_t)pointer);
}

/* A getelementptr, part of the way through its indices. */
typedef struct {
    IrFlags flags;
    unsigned width;
    WorldObject object;
    uint64_t address;
    IrSigned offset;
    IrBits unsigned_offset;
    bool broken, has_nonzero_index, strayed;
} Walk;

static bool fits_signed(IrSigned number, unsigned width) {
    return ir_signed((IrBits)number & ir_all_ones(width), width) == number;
}

static void take_step(Walk *walk, IrBits index, unsigned index_width, uint64_t stride) {
    IrBits mask = ir_all_ones(walk->width);
    IrSigned whole = ir_signed(index, index_width);
    IrBits cut = (IrBits)whole & mask;
    IrSigned step = ir_signed(cut, walk->width) * (IrSigned)stride;
    IrBits unsigned_step = cut * stride;
    IrSigned reached = (IrSigned)walk->address + ir_signed(unsigned_step & mask, walk->width);
    walk->offset += ir_signed(unsigned_step & mask, walk->width);
    walk->unsigned_offset += unsigned_step & mask;
    if (walk->flags & (IR_NUSW | IR_INBOUNDS))
        walk->broken |= !fits_signed(whole, walk->width) || !fits_signed(step, walk->width) ||
                        !fits_signed(walk->offset, walk->width) || reached < 0 || reached > (IrSigned)mask;
    if (walk->flags & IR_NUW)
        walk->broken |= index > mask || unsigned_step > mask || walk->unsigned_offset > mask ||
                        walk->address + (unsigned_step & mask) > mask;
    walk->address = (uint64_t)((IrBits)reached & mask);

    walk->strayed |= !in_bounds(walk->object, walk->address);
}

static Sample offset_pointer(const Machine *machine, const IrFunction *function, const IrValue *gep,
                             const Column *const *in, unsigned lane, unsigned row) {
    const IrLayout *layout = &function->owner->layout;
    Sample base = column_sample(&in[0][ir_operand(function, gep, 0)->type.count ? lane : 0], row);
    Walk walk = {.flags = gep->flags,
                 .width = gep->type.width,
                 .address = (uint64_t)base.bits,
                 .object = machine_object(machine, row, pointer_object(base.bits))};
    walk.strayed = !in_bounds(walk.object, walk.address);
    IrType stepped = *gep->element;
    uint8_t state = base.state;
    for (unsigned i = 1; i < gep->operand_count; i++) {
        IrType type = ir_operand(function, gep, i)->type;
        Sample index = column_sample(&in[i][type.count ? lane : 0], row);
        state |= index.state;
        walk.has_nonzero_index |= index.bits != 0;
        bool is_field = i > 1 && stepped.kind == IR_STRUCT;
        if (is_field)
            take_step(&walk, ir_member_offset(layout, stepped, (unsigned)index.bits), 64, 1);
        if (i > 1)
            stepped = ir_member(stepped, is_field ? (unsigned)index.bits : 0);
        if (!is_field)
            take_step(&walk, index.bits, type.width, ir_allocation_size(layout, stepped));
    }
    walk.has_nonzero_index |=
        machine->pair->release < IR_SINCE_FREE_ZERO_GEP && walk.address; /* null is in bounds of itself */
    bool wraps_by_chance = points_to_local(base.bits) && walk.strayed && !(gep->flags & IR_INBOUNDS);
    if (gep->flags && (state & STATE_OPEN || wraps_by_chance))
        state |= STATE_RISKY;
    state |= walk.broken || (gep->flags & IR_INBOUNDS && walk.has_nonzero_index && walk.strayed);
    return (Sample){pointer_make(provenance_of(base.bits), walk.address), state};
}

void machine_offset_pointers(Machine *machine, Frame *frame, const IrValue *gep, const Column *const *in,
                             Column *out) {
    for (unsigned lane = 0; lane < ir_lane_count(gep->type); lane++)
        for (unsigned row = 0; row < ROWS; row++)
            column_set(&out[lane], row,
                       frame->active[row] ? offset_pointer(machine, frame->function, gep, in, lane, row)
                                          : (Sample){0});
}

bool machine_has_free_address(const Machine *machine, IrBits pointer) {
    const PairGlobal *global = pair_global(machine->pair, pointer_object(pointer));
    return points_to_local(pointer) || (global && global->may_share_address && !global->is_absolute);
}

/* Would the comparison come out the same wherever the locals lay? */
static bool placement_is_irrelevant(const Machine *machine, const LaneOperation *compare, unsigned row,
                                    IrBits one, IrBits other) {
    unsigned objects[] = {pointer_object(one), pointer_object(other)};
    if (!machine_has_free_address(machine, one) && !machine_has_free_address(machine, other))
        return true;
    bool inside = in_bounds(machine_object(machine, row, objects[0]), (uint64_t)one) &&
                  in_bounds(machine_object(machine, row, objects[1]), (uint64_t)other);
    if (compare->flags || compare->immediate >= IR_SGT)
        return false;
    if (objects[0] == objects[1])
        return inside || compare->immediate <= IR_NE;
    return inside && (objects[0] == OBJECT_NONE || objects[1] == OBJECT_NONE);
}

/* Where either is null, comparing them may tell no more than a promise that allows a test for null does. */
static bool may_be_allowed_null_test(const Column *first, const Column *second, unsigned row) {
    return (!first->low[row] || !second->low[row]) &&
           !((first->high[row] | second->high[row]) & TAG_SECRET_NULLNESS);
}

/* What tells a secret is poison. But a comparison may tell none: its pointers may come from one argument, or
 * it may be a test for null in disguise. A source that tells one may be undefined, so its run is given
 * up. `second` is NULL for a ptrtoint. */
static void keep_secrets(Machine *machine, Frame *frame, const Column *first, const Column *second,
                         Column *out) {
    Provenance secrets = secrets_seen_by(frame->function, frame->current);
    for (unsigned row = 0; row < ROWS; row++) {
        uint64_t other = second ? second->high[row] : 0;
        if (!frame->active[row] || !((first->high[row] | other) & secrets))
            continue;
        bool may_tell_none = first->high[row] & other & secrets;
        bool may_test_null = second && may_be_allowed_null_test(first, second, row);
        if (machine->side == SOURCE ? !may_tell_none
                                    : may_tell_none || may_test_null || machine->pair->may_add_observations)
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
        out->state[row] |= machine->side == TARGET ? STATE_POISON : 0;
    }
}

void machine_compare_pointers(Machine *machine, Frame *frame, const LaneOperation *compare,
                              const Column *first, const Column *second, Column *out) {
    LaneOperation on_addresses = *compare;
    on_addresses.in[0] = on_addresses.in[2] = first;
    on_addresses.in[1] = second;
    on_addresses.out = out;
    lane_evaluate(&on_addresses);
    keep_secrets(machine, frame, first, second, out);

    for (unsigned row = 0; row < ROWS; row++)
        if (!placement_is_irrelevant(machine, compare, row, column_bits(first, row),
                                     column_bits(second, row)))
            out->state[row] |= STATE_CHOSEN | (compare->flags ? STATE_RISKY : 0);
}

void machine_expose_address(Machine *machine, Frame *frame, const IrValue *cast, const Column *pointer,
                            Column *out) {
    for (unsigned row = 0; row < ROWS; row++) {
        bool is_free = machine_has_free_address(machine, column_bits(pointer, row));
        column_set(out, row,
                   (Sample){pointer->low[row] & ir_all_ones(cast->type.width),
                            pointer->state[row] | (is_free ? STATE_CHOSEN : 0)});
    }
    keep_secrets(machine, frame, pointer, NULL, out);
}

/* An inttoptr gets the provenance of the object that it points into. */
void machine_guess_provenance(Machine *machine, Frame *frame, const IrValue *cast, const Column *number,
                              Column *out) {
    for (unsigned row = 0; row < ROWS; row++) {
        uint64_t address = number->low[row] & (uint64_t)ir_all_ones(cast->type.width);
        uint64_t local = address >> LOCAL_SPACING_BITS;
        bool may_be_local =
            number->state[row] & STATE_CHOSEN && local >= OBJECT_FIRST_LOCAL && local < OBJECT_LIMIT;
        unsigned found = may_be_local ? (unsigned)local : OBJECT_NONE;
        for (unsigned object = 1; frame->active[row] && object < machine->batch->worlds[row]->object_count;
             object++)
            if (in_bounds(machine_object(machine, row, object), address))
                found = object;
        if (pair_is_private(machine->pair, found)) /* its address may never have been known */
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
        column_set(out, row, (Sample){pointer_make(found, address), number->state[row]});
    }
}
