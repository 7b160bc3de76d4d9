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
    if (size > (is_zeroed ? MOST_ZEROS : MOST_BYTES) || !machine->pair->first_heap_object ||
        history->allocations.count == HEAP_OBJECTS)
        return false;
    unsigned object = machine->pair->first_heap_object + (unsigned)history->allocations.count;
    VEC_PUSH(machine->arena, &history->allocations, (Allocation){(uint64_t)size, call->flags & IR_ON_STACK});
    history->alive[object - OBJECT_FIRST_LOCAL] = true;
    history->depths[object - OBJECT_FIRST_LOCAL] =
        call->flags & IR_ON_STACK && frame->depth < UINT8_MAX ? (uint8_t)frame->depth : UINT8_MAX;
    uint64_t base = machine_object(machine, row, object).base;
    column_set(out, row, (Sample){.bits = pointer_make(object, base)});
    for (uint64_t i = 0; is_zeroed && i < size; i++)
        machine_write(machine, frame, row,
                      (Cell){.object = (uint16_t)object, .address = base + i, .stored_width = 8});
    return true;
}

/* Ends what was put on the stack from that allocation on, by frames of at least that depth. */
static void pop(Machine *machine, unsigned row, size_t first, unsigned depth) {
    const History *history = &machine->histories[row];
    for (size_t i = first; i < history->allocations.count; i++) {
        size_t local = machine->pair->first_heap_object - OBJECT_FIRST_LOCAL + i;
        history->alive[local] &= !history->allocations.items[i].is_on_stack || history->depths[local] < depth;
    }
}

void machine_pop_frame(Machine *machine, const Frame *frame, unsigned row) {
    pop(machine, row, 0, frame->depth);
}

/* Only what the run has allocated itself can be freed here. A stacksave is an empty object on the stack. */
static bool release(Machine *machine, const IrValue *call, unsigned row, IrBits pointer) {
    const History *history = &machine->histories[row];
    bool restores = call->flags & IR_ON_STACK;
    unsigned number = pointer_object(pointer);
    unsigned allocation = number - machine->pair->first_heap_object;
    WorldObject object = machine_object(machine, row, number);
    if (allocation >= history->allocations.count || !object.alive || object.base != (uint64_t)pointer ||
        history->allocations.items[allocation].is_on_stack != restores)
        return !(uint64_t)pointer && !restores;
    if (restores)
        pop(machine, row, allocation + 1, 0);
    else
        history->alive[number - OBJECT_FIRST_LOCAL] = false;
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
        if (call->flags & IR_FREES ? !release(machine, call, row, column_bits(in[0], row))
                                   : !allocate(machine, frame, call, in, row, out))
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
    }
}
