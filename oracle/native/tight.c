/* Records in which an object ends where the source stops using it, right before a page that cannot be
 * accessed. Code that reads any further traps, unless an alignment that the source promises keeps it within
 * the page. The evaluator runs the source on the object as it then lies, so it decides what is promised. */
#include "oracle/native/planner.h"

/* A watched access costs two signals. */
enum { MOST_WATCHED_BYTES = 512, WATCHED_PAGE = 4096 };

typedef struct {
    uint64_t accessed, end;
} Use;

static Use use_of(const Planner *planner, unsigned row, unsigned object) {
    const Touches *touches = &planner->machine.histories[row].touches;
    Use use = {0};
    for (const Touch *touch = touches->items; touch < touches->items + touches->count; touch++) {
        if (pointer_object(touch->pointer) != object)
            continue;
        uint64_t end = (uint64_t)touch->pointer + touch->size - planner->pool.objects[object].base;
        use.accessed += touch->size;
        use.end = end > use.end ? end : use.end;
    }
    return use;
}

TightRuns planner_choose_tight_runs(const Planner *planner, Arena *arena) {
    TightRuns runs = {0};
    for (unsigned object = 0; planner->machine.histories && object < planner->pool.object_count; object++) {
        Use best = {0};
        unsigned best_row = 0;
        for (unsigned row = 0; planner_holds(planner, object) && row < ROWS; row++) {
            Use use = planner_can_keep(planner, row) ? use_of(planner, row, object) : (Use){0};
            if (use.accessed > best.accessed) {
                best = use;
                best_row = row;
            }
        }
        if (best.accessed)
            VEC_PUSH(
                arena, &runs,
                (TightRun){batch_input(&planner->batch, &planner->pair, best_row, arena), object, best.end});
    }
    return runs;
}

/* Gives the object that size, and stages it last. The arguments move with what they point to. */
static void evaluate_with_size(Planner *planner, const TightRun *run, uint64_t size, Arena *arena) {
    Input *input = ARENA_COPY(arena, Input, &run->input, 1);
    WorldObject *objects = ARENA_COPY(arena, WorldObject, input->world.objects, input->world.object_count);
    objects[run->object].size = size;
    input->world.objects = planner->pool.objects = objects;
    planner->expectation->layout.memory_size = planner_stage_objects(planner, run->object);
    input->arguments = ARENA_COPY(arena, IrLane, input->arguments, planner->pair.lane_count);
    for (unsigned lane = 0; lane < planner->pair.lane_count; lane++) {
        unsigned object = pointer_object(input->arguments[lane].bits);
        if (planner->pair.lane_types[lane].kind == IR_POINTER && planner_holds(planner, object))
            input->arguments[lane].bits +=
                (IrBits)objects[object].base - run->input.world.objects[object].base;
    }
    planner->batch.rows = 1;
    batch_repeat(&planner->batch, &planner->pair, &planner->pool, input, &planner->rng);
    planner_evaluate(planner);
}

/* An object of just the size that is needed may be less aligned than the source promises. */
static bool find_least_size(Planner *planner, const TightRun *run, Arena *arena) {
    uint64_t tried = 0;
    for (uint64_t alignment = 1; alignment <= RECORD_ALIGNMENT; alignment *= 2) {
        uint64_t size = (run->needed + alignment - 1) & -alignment;
        if (size == tried)
            continue;
        tried = size;
        evaluate_with_size(planner, run, size, arena);
        if (planner_can_keep(planner, 0))
            return true;
    }
    return false;
}

static uint64_t bytes_accessed(const Touches *touches) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < touches->count; i++)
        bytes += touches->items[i].size;
    return bytes;
}

void planner_add_tight_record(Planner *planner, const TightRun *run, Arena *arena) {
    if (!find_least_size(planner, run, arena))
        return;
    Expectation *expectation = planner->expectation;
    RecordLayout *layout = &expectation->layout;
    const Touches *touches = &planner->machine.histories[0].touches;
    if (bytes_accessed(touches) > MOST_WATCHED_BYTES || layout->memory_size > WATCHED_PAGE)
        expectation->kind = RECORD_TIGHT;
    layout->memory += expectation->kind == RECORD_WATCHED ? 2 * layout->memory_size : 0;
    expectation->size = layout->memory + layout->memory_size;
    planner_reserve(planner, 1, arena);
    planner_keep_rows(planner, 1);
    if (expectation->kind != RECORD_WATCHED)
        return;
    for (const Touch *touch = touches->items; touch < touches->items + touches->count; touch++) {
        uint32_t offset = (uint32_t)((uint64_t)touch->pointer - record_memory_address(layout));
        if (planner_holds(planner, pointer_object(touch->pointer)))
            VEC_PUSH(arena, &expectation->accesses,
                     (ExpectedAccess){offset, (uint32_t)touch->size, touch->writes});
    }
}
