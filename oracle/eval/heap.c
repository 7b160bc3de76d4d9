/* Allocation, which always succeeds here. The optimizer may drop or move it, so it is no event. An allocated
 * object is numbered like a local, since its address is as free, but it outlives its function. */
#include "oracle/eval/machine.h"

enum { MOST_BYTES = 1 << 20, MOST_ZEROS = 1024 };

/* False if the run cannot be followed. */
static bool allocate(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in,
                     unsigned row, Column *out) {
    History *history = &machine->histories[row];
    bool is_zeroed = call->operand_count == 2;
    IrBits size = call->operand_count ? (IrBits)in[0]->low[row] * (is_zeroed ? in[1]->low[row] : 1) : 0;
    if (size > ir_all_ones(call->type.width)) /* so calloc gives null */
        return true;
    if (size > (is_zeroed ? MOST_ZEROS : MOST_BYTES) || !machine->pair->first_heap_object ||
        history->heap_sizes.count == HEAP_OBJECTS)
        return false;
    unsigned object = machine->pair->first_heap_object + (unsigned)history->heap_sizes.count;
    VEC_PUSH(machine->arena, &history->heap_sizes, (uint64_t)size);
    history->alive[object - OBJECT_FIRST_LOCAL] = true;
    history->depths[object - OBJECT_FIRST_LOCAL] = UINT8_MAX;
    uint64_t base = machine_object(machine, row, object).base;
    column_set(out, row, (Sample){.bits = pointer_make(object, base)});
    for (uint64_t i = 0; is_zeroed && i < size; i++)
        machine_write(machine, frame, row,
                      (Cell){.object = (uint8_t)object, .address = base + i, .stored_width = 8});
    return true;
}

/* Only what the run has allocated itself can be freed here. */
static bool release(Machine *machine, unsigned row, IrBits pointer) {
    unsigned number = pointer_object(pointer);
    WorldObject object = machine_object(machine, row, number);
    if (!points_to_local(pointer) || pair_local(machine->pair, machine->side, number) || !object.alive ||
        object.base != (uint64_t)pointer)
        return !(uint64_t)pointer;
    machine->histories[row].alive[number - OBJECT_FIRST_LOCAL] = false;
    return true;
}

void machine_use_heap(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in,
                      Column *out) {
    for (unsigned i = 0; i < call->operand_count; i++)
        machine_demand_defined(machine, frame, in[i], 1, "it passes poison or undef to the allocator");
    for (unsigned row = 0; row < ROWS; row++) {
        if (!frame->active[row])
            continue;
        machine->changes[row]++;
        if (call->flags & IR_FREES ? !release(machine, row, column_bits(in[0], row))
                                   : !allocate(machine, frame, call, in, row, out))
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
    }
}
