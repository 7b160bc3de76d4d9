/* The world gets whatever the encoding asked of it. The target's picks become hints. */
#include "oracle/smt/model.h"

typedef struct {
    Smt *smt;
    const Environment *environment;
    Assignment assignment;
    Arena *arena;
} Reader;

static IrBits bits_of(const Reader *reader, Term term) {
    return term_bits(reader->smt, assignment_value(reader->smt, &reader->assignment, term));
}

/* No pointer from outside leads to an internal variable. */
static uint16_t outside_object(const Reader *reader, IrBits provenance) {
    uint16_t object = provenance % OBJECT_LIMIT;
    return pair_is_private(reader->environment->pair, object) ? OBJECT_NONE : object;
}

static IrLane lane_of(const Reader *reader, IrType type, Term value, Term poison) {
    if (bits_of(reader, poison))
        return (IrLane){.state = LANE_POISON};
    IrBits bits = bits_of(reader, value);
    if (type.kind == IR_POINTER)
        bits = pointer_make(outside_object(reader, bits >> type.width),
                            (uint64_t)(bits & ir_all_ones(type.width)));
    return (IrLane){.bits = bits};
}

static void read_memory(const Reader *reader, World *world) {
    const Environment *environment = reader->environment;
    WorldObject *objects = ARENA_NEW(reader->arena, WorldObject, environment->object_count);
    for (unsigned i = 0; i < environment->object_count; i++) {
        SmtObject object = environment->objects[i];
        objects[i] = (WorldObject){(uint64_t)bits_of(reader, object.base),
                                   (uint64_t)bits_of(reader, object.size), bits_of(reader, object.alive),
                                   bits_of(reader, object.writable), pair_is_private(environment->pair, i)};
    }
    world->objects = objects;
    world->object_count = environment->object_count;
    for (size_t i = 0; i < environment->byte_questions.count; i++) {
        const ByteQuestion *question = &environment->byte_questions.items[i];
        if (bits_of(reader, question->present))
            VEC_PUSH(reader->arena, &world->bytes,
                     (WorldByte){(uint32_t)bits_of(reader, question->epoch),
                                 (uint16_t)bits_of(reader, question->object),
                                 (uint64_t)bits_of(reader, question->address),
                                 (uint8_t)bits_of(reader, question->byte.bits),
                                 outside_object(reader, bits_of(reader, question->byte.provenance)),
                                 bits_of(reader, question->byte.poison)});
    }
}

static void read_call(const Reader *reader, const CallQuestion *question, World *world) {
    unsigned count = ir_lane_count(question->result_type);
    IrLane *result = ARENA_NEW(reader->arena, IrLane, count);
    for (unsigned lane = 0; lane < count; lane++)
        result[lane] = lane_of(reader, ir_lane_type(question->result_type, lane),
                               question->result[lane].value, question->result[lane].poison);
    uint64_t key = hash_string(question->callee);
    for (size_t i = 0; i < question->operands.count; i++) {
        IrType type = question->operand_types.items[i];
        key = world_hash_lane(key, type,
                              lane_of(reader, type, question->operands.items[i].value, reader->smt->no).bits);
    }
    VEC_PUSH(reader->arena, &world->answers, (WorldAnswer){key, result});
    if (!question->number)
        return;
    size_t number = (size_t)bits_of(reader, question->number);
    while (world->calls.count <= number)
        VEC_PUSH(reader->arena, &world->calls, (WorldCall){0});
    world->calls.items[number] = (WorldCall){(Behaviour)bits_of(reader, question->behaviour), result, count};
}

static void read_hints(Reader *reader, const Encoder *target, const Picks *picks, Input *input) {
    for (size_t i = 0; i < picks->count; i++) {
        const Pick *pick = picks->items[i];
        if (pick->side == TARGET && pick->site && pick->origin != PICK_FREEZE &&
            bits_of(reader, pick->matters))
            VEC_PUSH(reader->arena, &input->hints,
                     (Hint){pick->site, pick->lane, bits_of(reader, pick->variable)});
        /* What must be one value is compared with this. */
        if (pick->side == TARGET && pick->site && !pick->lasting && target->undefined != reader->smt->no)
            VEC_PUSH(reader->arena, &input->hints,
                     (Hint){pick->site, pick->lane, bits_of(reader, pick->usual)});
    }
    for (size_t i = 0; i < target->frozen.count; i++) {
        const FrozenLane *frozen = &target->frozen.items[i];
        IrLane lane =
            lane_of(reader, ir_lane_type(frozen->site->type, frozen->lane), frozen->value, reader->smt->no);
        VEC_PUSH(reader->arena, &input->hints, (Hint){frozen->site, frozen->lane, lane.bits});
    }
}

Input model_input(const Encoder *target, const Refinement *refinement, const Assignments *counterexample,
                  Arena *arena) {
    const Environment *environment = target->environment;
    const Pair *pair = target->pair;
    Reader reader = {target->smt, environment, counterexample->items[0], arena};
    Input input = {.arguments = ARENA_NEW(arena, IrLane, pair->lane_count)};
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        ArgumentLane argument = environment->arguments[lane];
        input.arguments[lane] = lane_of(&reader, pair->lane_types[lane], argument.value, argument.poison);
        if (input.arguments[lane].state == LANE_DEFINED && bits_of(&reader, argument.undef))
            input.arguments[lane] = (IrLane){.state = LANE_UNDEF};
    }
    read_memory(&reader, &input.world);
    for (size_t i = 0; i < environment->call_questions.count; i++)
        if (bits_of(&reader, environment->call_questions.items[i].reached))
            read_call(&reader, &environment->call_questions.items[i], &input.world);
    Picks picks = {0};
    Map seen = {0};
    for (size_t i = 0; i < refinement->demands.count; i++)
        picks_collect(target->smt, refinement->demands.items[i], &seen, &picks);
    for (size_t i = 0; i < counterexample->count; i++) {
        reader.assignment = counterexample->items[i];
        read_hints(&reader, target, &picks, &input);
    }
    return input;
}
