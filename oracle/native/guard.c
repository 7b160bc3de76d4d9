/* Records in which an object ends where the source stops using it, right before a page that cannot be
 * accessed. Code that reads any further traps, unless an alignment that the source promises keeps it within
 * the page. The evaluator runs the source on the object as it then lies, so it decides what is promised. */
#include "oracle/native/planner.h"

/* A watched access costs two signals. */
enum { MOST_WATCHED_BYTES = 512 };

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
        for (unsigned row = 0; planner->places[object] && row < ROWS; row++) {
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

static uint64_t rounded_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) & -alignment;
}

/* Gives the object that size, and moves it to the end of its page, with the arguments that point to it. */
static void evaluate_with_size(Planner *planner, const TightRun *run, uint64_t size, Arena *arena) {
    Input *input = ARENA_COPY(arena, Input, &run->input, 1);
    WorldObject *objects = ARENA_COPY(arena, WorldObject, input->world.objects, input->world.object_count);
    WorldObject *object = &objects[run->object];
    uint64_t distance = rounded_up(object->base, RECORD_PAGE) - size - object->base;
    object->base += distance;
    object->size = size;
    input->world.objects = planner->pool.objects = objects;
    input->arguments = ARENA_COPY(arena, IrLane, input->arguments, planner->pair.lane_count);
    for (unsigned lane = 0; lane < planner->pair.lane_count; lane++)
        if (planner->pair.lane_types[lane].kind == IR_POINTER &&
            pointer_object(input->arguments[lane].bits) == run->object)
            input->arguments[lane].bits += distance;
    planner->batch.rows = 1;
    batch_repeat(&planner->batch, &planner->pair, &planner->pool, input, &planner->rng);
    planner_evaluate(planner);
}

/* An object of just the size that is needed may be less aligned than the source promises. */
static bool find_least_size(Planner *planner, const TightRun *run, Arena *arena) {
    uint64_t tried = 0;
    for (uint64_t alignment = 1; alignment <= RECORD_ALIGNMENT; alignment *= 2) {
        uint64_t size = rounded_up(run->needed, alignment);
        if (size == tried)
            continue;
        tried = size;
        evaluate_with_size(planner, run, size, arena);
        if (planner_can_keep(planner, 0))
            return true;
    }
    return false;
}

static void lay_out(Planner *planner, unsigned last) {
    Expectation *expectation = planner->expectation;
    RecordLayout *layout = &expectation->layout;
    unsigned pages = expectation->kind == RECORD_WATCHED ? 3 : 1;
    layout->memory_end = (uint32_t)(rounded_up(expectation->start + layout->memory, RECORD_PAGE) -
                                    expectation->start + ((uint64_t)pages * RECORD_PAGE));
    expectation->size = layout->memory_end + RECORD_PAGE;
    planner->places[last] = layout->memory_end - (uint32_t)planner->pool.objects[last].size;
    layout->memory = planner->places[last] & -(uint32_t)RECORD_ALIGNMENT;
    for (unsigned object = 0; object < planner->pool.object_count; object++) {
        if (!planner->places[object] || object == last)
            continue;
        layout->memory -= (uint32_t)rounded_up(planner->pool.objects[object].size, RECORD_ALIGNMENT);
        planner->places[object] = layout->memory;
    }
}

static uint64_t bytes_accessed(const Touches *touches) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < touches->count; i++)
        bytes += touches->items[i].size;
    return bytes;
}

void planner_add_guarded_record(Planner *planner, const TightRun *run, Arena *arena) {
    if (!find_least_size(planner, run, arena))
        return;
    Expectation *expectation = planner->expectation;
    const Touches *touches = &planner->machine.histories[0].touches;
    if (bytes_accessed(touches) > MOST_WATCHED_BYTES)
        expectation->kind = RECORD_GUARDED;
    lay_out(planner, run->object);
    planner_reserve(planner, 1, arena);
    planner_keep_rows(planner, 1);
    for (const Touch *touch = touches->items; touch < touches->items + touches->count; touch++) {
        unsigned object = pointer_object(touch->pointer);
        if (!planner->places[object])
            continue;
        uint64_t offset =
            planner->places[object] + (uint64_t)touch->pointer - planner->pool.objects[object].base;
        VEC_PUSH(arena, &expectation->accesses,
                 (ExpectedAccess){(uint32_t)offset, (uint32_t)touch->size, touch->writes});
    }
}
