/* Objects that are no larger than the source needs. A target that reads or writes any further is then
 * undefined. */
#include "oracle/eval/batch.h"
#include "oracle/eval/eval.h"

enum { LARGEST_LISTED = 1 << 16 };

static void add_writes_and_arguments(const Machine *source, const Input *input, Extent *extents) {
    const History *history = &source->histories[0];
    for (const Cell *cell = history->cells.items; cell < history->cells.items + history->cells.count; cell++)
        if (cell->object < input->world.object_count)
            extent_add(&extents[cell->object], cell->address, cell->address + 1);
    for (unsigned lane = 0; lane < source->pair->lane_count; lane++) {
        IrBits pointer = input->arguments[lane].bits;
        if (source->pair->lane_types[lane].kind == IR_POINTER &&
            pointer_object(pointer) < input->world.object_count)
            extent_add(&extents[pointer_object(pointer)], (uint64_t)pointer, (uint64_t)pointer);
    }
}

const IrLane **eval_fit_objects(Evaluator *evaluator, const Pair *pair, Input *input, unsigned fuel,
                                Arena *arena) {
    arena_reset(&evaluator->tables);
    arena_reset(&evaluator->runs);
    unsigned count = input->world.object_count;
    Pool pool = pool_new(pair, 0, &evaluator->tables);
    Batch batch = batch_new(pair, 1, fuel, &evaluator->tables);
    batch.rows = 1;
    batch_repeat(&batch, pair, &pool, input, &(Rng){0});
    Extent *extents = ARENA_NEW(&evaluator->tables, Extent, count);
    Machine source = {.pair = pair,
                      .side = SOURCE,
                      .batch = &batch,
                      .pool = &pool,
                      .arena = &evaluator->runs,
                      .scratch = &evaluator->scratch,
                      .extents_read = extents};
    machine_run(&source);
    source.extents_read = NULL;
    if (source.ends[0] != END_RETURNED)
        return NULL;
    const IrLane **contents = ARENA_NEW(arena, const IrLane *, count);
    if (!source.histories)
        return contents;
    add_writes_and_arguments(&source, input, extents);
    WorldObject *objects = ARENA_COPY(arena, WorldObject, input->world.objects, count);
    for (unsigned object = OBJECT_NONE + 1; object < count; object++) {
        Extent used = extents[object];
        if (used.end && !object_contains(objects[object], used.start, used.end - used.start))
            return NULL;
        if (!pair_global(pair, object)) {
            objects[object].base = used.end ? used.start : objects[object].base;
            objects[object].size = used.end - used.start;
        }
        if (objects[object].size > LARGEST_LISTED)
            continue;
        IrLane *bytes = ARENA_NEW(arena, IrLane, objects[object].size + 1);
        for (uint64_t offset = 0; offset < objects[object].size; offset++) {
            Cell byte = machine_read(&source, 0, object, objects[object].base + offset, 0);
            bytes[offset] =
                byte.state & STATE_POISON ? (IrLane){.state = LANE_POISON} : (IrLane){.bits = byte.bits};
        }
        contents[object] = bytes;
    }
    input->world.objects = objects;
    return contents;
}
