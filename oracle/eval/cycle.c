/* Brent's method: remember the state at each power of two of jumps, and compare every later state with it.
 *
 * Between changes to the world, the state of a call is its place and the values of its phis, loads and calls.
 * A load may have been made before the last change. */
#include "oracle/eval/cycle.h"

typedef struct {
    uint32_t jumps;
    uint32_t place, changes; /* as remembered */
    uint32_t outermost;      /* the earliest place jumped back to since then, */
    bool must_progress;      /* and whether that loop promises to end */
} RowWatch;

struct CycleWatch {
    IrRefs watched;
    Column **remembered;
    RowWatch rows[ROWS];
};

CycleWatch *cycle_watch_new(const IrFunction *function, Arena *arena) {
    CycleWatch *watch = ARENA_NEW(arena, CycleWatch, 1);
    watch->remembered = ARENA_NEW(arena, Column *, function->values.count);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        IrOp op = ir_value(function, ref)->op;
        if (op != OP_PHI && op != OP_LOAD && op != OP_CALL)
            continue;
        VEC_PUSH(arena, &watch->watched, ref);
        watch->remembered[ref] = columns_new(ir_value(function, ref)->type, arena);
        for (unsigned lane = 0; lane < ir_lane_count(ir_value(function, ref)->type); lane++)
            column_fill(&watch->remembered[ref][lane], (Sample){.state = UINT8_MAX});
    }
    return watch;
}

/* Compares the row's values with those remembered, and remembers them instead if asked. */
static bool values_repeat(const Frame *frame, CycleWatch *watch, Column *const *incoming, unsigned row,
                          bool remember) {
    bool same = true;
    for (size_t i = 0; i < watch->watched.count && (same || remember); i++) {
        IrRef ref = watch->watched.items[i];
        const IrValue *value = ir_value(frame->function, ref);
        const Column *lanes = value->op == OP_PHI ? incoming[ref] : frame->values[ref];
        for (unsigned lane = 0; lanes && lane < ir_lane_count(value->type); lane++) {
            Sample now = column_sample(&lanes[lane], row);
            Sample then = column_sample(&watch->remembered[ref][lane], row);
            same &= now.state == then.state && now.bits == then.bits;
            if (remember)
                column_set(&watch->remembered[ref][lane], row, now);
        }
    }
    return same;
}

/* willreturn binds a function's callees too, and mustprogress does not. */
static bool must_end(const Frame *frame) {
    bool must = frame->promises.marks & IR_MUSTPROGRESS;
    for (; frame; frame = frame->caller)
        must |= frame->promises.marks & IR_WILLRETURN;
    return must;
}

/* A loop that must make progress binds the loops inside it too, and we do not work out which those are. */
static bool may_be_within_promise(const Frame *frame) {
    for (; frame; frame = frame->caller)
        for (uint32_t block = 0; block < frame->function->blocks.count; block++)
            if (ir_terminator(frame->function, block)->flags & IR_PROGRESS)
                return true;
    return false;
}

void cycle_note_jump(Machine *machine, Frame *frame, CycleWatch *watch, Column *const *incoming,
                     uint32_t place, const uint8_t *rows) {
    for (unsigned row = 0; row < ROWS; row += machine->batch->group) {
        if (!rows[row])
            continue;
        RowWatch *seen = &watch->rows[row];
        if (place <= seen->outermost) {
            seen->outermost = place;
            seen->must_progress = frame->current->flags & IR_PROGRESS;
        }
        seen->jumps++;
        bool remember = (seen->jumps & (seen->jumps - 1)) == 0; /* at a power of two */
        bool same = values_repeat(frame, watch, incoming, row, remember) && seen->jumps > 1 &&
                    seen->place == place && seen->changes == machine->changes[row] &&
                    !machine->pair->has_atomics; /* a loop with those may be waiting for another thread */
        if (same && !machine->doubts[row] && (seen->must_progress || must_end(frame)))
            machine_end(machine, frame, row, END_UNDEFINED,
                        "it loops for ever, though it must make progress");
        else if (same && !machine->doubts[row])
            machine_end(machine, frame, row, may_be_within_promise(frame) ? END_GAVE_UP : END_DIVERGED, NULL);
        else if (seen->jumps > machine->batch->fuel)
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
        else if (remember)
            *seen = (RowWatch){seen->jumps, place, machine->changes[row], IR_NONE, false};
    }
}
