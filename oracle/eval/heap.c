/* Allocation, which always succeeds here. The optimizer may drop or move it, so it is no event. An allocated
 * object is numbered like a local, since its address is as free, but it outlives its function. */
#include "oracle/eval/machine.h"

enum { MOST_BYTES = 1 << 20, MOST_ZEROS = 1024 };

static AllocatorFamily family_of(const Frame *frame, const IrValue *call) {
    return allocator_family(ir_callee(frame->function, call)->name);
}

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
    VEC_PUSH(machine->arena, &history->allocations,
             (Allocation){(uint64_t)size, call->flags & IR_ON_STACK, family_of(frame, call)});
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

/* Only what the run has allocated itself can be freed here, and only by its own family and with its own size.
 * A stacksave is an empty object on the stack. */
static bool release(Machine *machine, const Frame *frame, const IrValue *call, const Column *const *in,
                    unsigned row) {
    IrBits pointer = column_bits(in[0], row);
    const History *history = &machine->histories[row];
    bool restores = call->flags & IR_ON_STACK;
    unsigned number = pointer_object(pointer);
    unsigned allocation = number - machine->pair->first_heap_object;
    WorldObject object = machine_object(machine, row, number);
    if (allocation >= history->allocations.count || !object.alive || object.base != (uint64_t)pointer ||
        history->allocations.items[allocation].is_on_stack != restores ||
        history->allocations.items[allocation].family != family_of(frame, call) ||
        (call->operand_count > 1 && in[1]->low[row] != object.size))
        return !(uint64_t)pointer && !restores;
    if (restores)
        pop(machine, row, allocation + 1, 0);
    else
        history->alive[number - OBJECT_FIRST_LOCAL] = false;
    return true;
}

/* Might the call break a promise of its own, or of a function that is running? */
static bool may_break_promise(const Frame *frame, const IrValue *call) {
    IrEffects own = call_promises(frame->function, call);
    IrEffects all = machine_promises_in_force(frame, own);
    unsigned of_pointers = call->operand_count ? call_operand_marks(frame->function, call, 0) : 0;
    for (const Frame *running = frame; running; running = running->caller)
        for (IrRef ref = 0; ref < running->function->argument_count; ref++)
            of_pointers |= ir_attributes(ir_value(running->function, ref))->marks;
    return own.marks & IR_NORETURN || all.forbidden & IR_WRITES_INACCESSIBLE ||
           (call->flags & IR_FREES && (all.marks & IR_NOFREE || of_pointers & IR_NOT_FREED));
}

void machine_use_heap(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in,
                      Column *out) {
    for (unsigned i = 0; i < call->operand_count; i++)
        machine_demand_defined(machine, frame, in[i], 1, "it passes poison or undef to the allocator");
    bool is_in_doubt = !(call->flags & IR_ON_STACK) && may_break_promise(frame, call);
    for (unsigned row = 0; row < ROWS; row++) {
        if (!frame->active[row])
            continue;
        machine->changes[row]++;
        if (is_in_doubt || (call->flags & IR_FREES ? !release(machine, frame, call, in, row)
                                                   : !allocate(machine, frame, call, in, row, out)))
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
    }
}
