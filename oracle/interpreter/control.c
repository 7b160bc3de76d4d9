/* Running the instructions of a function, one after another. */
#include "base/hash.h"
#include "oracle/interpreter/frames.h"

static void jump(const Interpreter *interpreter, Activation *frame, uint32_t block) {
    const Step *first = frame->routine->blocks[block];
    const Step *step = first;
    for (; step->value->op == OP_PHI; step++) {
        unsigned entry = 0;
        while (step->value->links[entry] != frame->block)
            entry++;
        Scalar *next = scalar_at(interpreter, frame, step->out) + step->lanes;
        const Scalar *incoming = scalar_at(interpreter, frame, step->in[entry]);
        for (unsigned lane = 0; lane < step->lanes; lane++)
            next[lane] = incoming[lane];
    }
    for (const Step *phi = first; phi < step; phi++) {
        Scalar *out = scalar_at(interpreter, frame, phi->out);
        for (unsigned lane = 0; lane < phi->lanes; lane++)
            out[lane] = out[phi->lanes + lane];
    }
    frame->block = block;
    frame->step = step;
}

static void branch(Interpreter *interpreter, Activation *frame) {
    const Step *step = frame->step;
    const IrValue *value = step->value;
    IrBits condition = value->operand_count
                           ? scalar_defined(interpreter, scalar_at(interpreter, frame, step->in[0]),
                                            "the condition of a branch")
                           : 1;
    unsigned way = value->op == OP_BR && !condition;
    for (unsigned i = 1; value->op == OP_SWITCH && i < value->operand_count; i++)
        way = scalar_at(interpreter, frame, step->in[i])->bits == condition ? i : way;
    jump(interpreter, frame, value->links[way]);
}

static void change_lifetime(Interpreter *interpreter, const Scalar *pointer, bool alive) {
    Object *object = object_of(interpreter, pointer);
    if (object && alive)
        object_make_undef(interpreter, object);
    if (object)
        object->alive = alive;
}

/* `count` may be NULL. */
static uint64_t size_of_local(Interpreter *interpreter, const Step *step, const Scalar *count) {
    uint64_t elements = count ? scalar_amount(interpreter, count, "the size of an alloca") : 1;
    return ir_clamp_to_64_bits((IrBits)step->size * elements);
}

static void perform(Interpreter *interpreter, const Activation *frame, const Scalar *const *in, Scalar *out) {
    const Step *step = frame->step;
    const IrValue *value = step->value;
    switch (value->op) {
    case OP_LOAD:
    case OP_STORE:
        memory_access(interpreter, step, in, out);
        break;
    case OP_GEP:
        memory_offset(interpreter, step, in, out);
        break;
    case OP_ALLOCA:
        *out = make_local(interpreter, size_of_local(interpreter, step, value->operand_count ? in[0] : NULL),
                          value->immediate, value->name,
                          !frame->routine->is_late[value - step->function->values.items]);
        break;
    case OP_MEMSET:
        memory_fill(interpreter, in[0], in[1], scalar_amount(interpreter, in[2], "the length"));
        break;
    case OP_MEMCPY:
    case OP_MEMMOVE:
        memory_copy(interpreter, in[0], in[1], scalar_amount(interpreter, in[2], "the length"),
                    value->op == OP_MEMMOVE);
        break;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
        change_lifetime(interpreter, in[0], value->op == OP_LIFETIME_START);
        break;
    case OP_ASSUME:
        if (!scalar_defined(interpreter, in[0], "what it assumes"))
            STOP_UNDEFINED(interpreter, "it assumes what is false");
        break;
    case OP_SCOPE:
        break;
    default:
        compute_step(interpreter, step, in, out);
        break;
    }
}

/* An operand of an intrinsic that has promises is a copy, on top of the scalars. */
static void perform_with_promises(Interpreter *interpreter, Activation *frame, const Scalar **in) {
    const Step *step = frame->step;
    size_t first = reserve_scalars(interpreter, (size_t)IR_MAX_LANES * step->value->operand_count);
    for (unsigned i = 0; i < step->value->operand_count; i++) {
        IrType type = ir_operand(step->function, step->value, i)->type;
        Scalar *copy =
            memcpy(&interpreter->scalars[first + ((size_t)IR_MAX_LANES * i)],
                   scalar_at(interpreter, frame, step->in[i]), ir_lane_count(type) * sizeof(Scalar));
        apply_promises(interpreter, &step->value->operand_attributes[i], type, copy,
                       "an operand that must be defined");
        aliasing_guard(interpreter, copy, type, step->value->operand_attributes[i].marks);
        in[i] = copy;
    }
    perform(interpreter, frame, in, scalar_at(interpreter, frame, step->out));
    interpreter->scalar_count = first;
}

static void run_plain_step(Interpreter *interpreter, Activation *frame) {
    const Step *step = frame->step;
    const Scalar *in[IR_MAX_NESTING + 3] = {0};
    if (step->value->operand_count > COUNT_OF(in))
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "an assume with so many bundles");
    for (unsigned i = 0; i < step->value->operand_count; i++)
        in[i] = scalar_at(interpreter, frame, step->in[i]);
    bool transfers = step->value->op >= OP_MEMSET && step->value->op <= OP_MEMMOVE;
    hide_locals(interpreter, frame, transfers ? interpreter->locals.count : 0, true);
    const IrEffects *effects = step->value->effects;
    Restrictions before =
        restrict_memory(interpreter, effects && (effects->forbidden & IR_WRITES) == IR_WRITES);
    if (step->value->operand_attributes)
        perform_with_promises(interpreter, frame, in);
    else
        perform(interpreter, frame, in, scalar_at(interpreter, frame, step->out));
    lift_restrictions(interpreter, before);
    hide_locals(interpreter, frame, transfers ? interpreter->locals.count : 0, false);
    finish_step(interpreter, frame, scalar_at(interpreter, frame, step->out));
}

void run_function(Interpreter *interpreter) {
    size_t depth = interpreter->activations.count;
    for (;;) {
        Activation *frame = current_activation(interpreter);
        if (!interpreter->options->takes_no_shortcuts)
            interpreter->run.steps +=
                run_shortcuts(interpreter, frame, interpreter->options->steps - interpreter->run.steps);
        if (++interpreter->run.steps > interpreter->options->steps)
            stop_program(interpreter, PROGRAM_OUT_OF_STEPS, "it takes more than %s steps",
                         string_with_commas(interpreter->arena, interpreter->options->steps));
        switch (frame->step->value->op) {
        case OP_BR:
        case OP_SWITCH:
        case OP_INVOKE:
            branch(interpreter, frame);
            break;
        case OP_CALL:
            begin_call(interpreter, frame->step);
            break;
        case OP_RET: {
            size_t result = leave_function(interpreter, frame);
            if (interpreter->activations.count < depth)
                return;
            finish_call(interpreter, result);
            break;
        }
        case OP_UNREACHABLE:
            STOP_UNDEFINED(interpreter, "it reaches unreachable");
        default:
            run_plain_step(interpreter, frame);
            break;
        }
    }
}

ProgramRun interpreter_run(IrCase *program, const ProgramOptions *options, Arena *arena) {
    Interpreter *interpreter = ARENA_NEW(arena, Interpreter, 1);
    *interpreter = (Interpreter){program, options, arena, .rng = rng_stream(options->seed, 0)};
    initstate_r(1, (char *)interpreter->random_state, sizeof interpreter->random_state, &interpreter->random);
    uint32_t half_the_slots = 1U << (HOME_SLOT_BITS - 1);
    interpreter->slot_order =
        options->seed ? ((uint32_t)hash_mix(options->seed) % half_the_slots) | half_the_slots : 0;
    for (size_t i = 0; i < COUNT_OF(interpreter->columns); i++)
        interpreter->columns[i].high = ARENA_NEW(arena, uint64_t, 1);
    if (!setjmp(interpreter->stop)) {
        if (program->layout.pointer_width != 64 || program->layout.big_endian)
            stop_program(interpreter, PROGRAM_UNSUPPORTED,
                         "a target that is big-endian, or whose pointers are not 64 bits wide");
        create_globals(interpreter);
        library_run_main(interpreter);
    }
    objects_free(interpreter);
    free(interpreter->scalars);
    arena_free(&interpreter->scratch);
    return interpreter->run;
}
