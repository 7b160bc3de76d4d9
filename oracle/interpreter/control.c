/* Running functions. The program's calls use a stack of our own, so their depth costs only counted memory. */
#include "base/hash.h"
#include "compiler/module.h"
#include "oracle/calls.h"
#include "oracle/interpreter/library.h"

#include <stdlib.h>

enum { MOST_DEPTH = 100000, MOST_CALLS_BACK = 64, FEW_OPERANDS = 8 };

static Scalar *scalar_at(const Interpreter *interpreter, const Activation *frame, int32_t place) {
    return place < 0 ? &frame->routine->constants.items[~place]
                     : &interpreter->scalars[frame->first_scalar + (size_t)place];
}

/* Returns the index of the first. All the scalars may move. */
static size_t reserve_scalars(Interpreter *interpreter, size_t count) {
    size_t first = interpreter->scalar_count;
    interpreter->scalar_count += count;
    if (interpreter->scalar_count < interpreter->scalar_capacity)
        return first;
    size_t capacity = (2 * interpreter->scalar_count) + 1;
    hold_bytes(interpreter, (capacity - interpreter->scalar_capacity) * sizeof(Scalar));
    Scalar *moved = realloc(interpreter->scalars, capacity * sizeof(Scalar));
    if (!moved)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "the machine has no more memory");
    interpreter->scalars = moved;
    interpreter->scalar_capacity = capacity;
    return first;
}

static Scalar make_local(Interpreter *interpreter, uint64_t size, uint64_t alignment, const char *name,
                         bool alive) {
    Object *object = object_new(interpreter, OBJECT_LOCAL, size, alignment);
    object->name = name;
    object->alive = alive;
    VEC_PUSH(interpreter->arena, &interpreter->locals, (uint32_t)(object - interpreter->objects.items));
    return (Scalar){.bits = object->base};
}

void release_locals(Interpreter *interpreter, size_t kept) {
    while (interpreter->locals.count > kept)
        object_release(interpreter,
                       &interpreter->objects.items[interpreter->locals.items[--interpreter->locals.count]]);
}

/* The operands of a call, which lie at the top of the scalars. */
typedef struct {
    const Step *step; /* NULL for a call from the library, whose operands have one lane each */
    unsigned skipped; /* 1 if the step's first operand is the callee's address */
    unsigned count;
    size_t first;
} Operands;

static IrType operand_type(const Operands *operands, const IrFunction *callee, unsigned index) {
    const Step *step = operands->step;
    return step ? ir_operand(step->function, step->value, operands->skipped + index)->type
                : ir_value(callee, index)->type;
}

static const IrAttributes *operand_promises(const Operands *operands, unsigned index) {
    return operands->step ? ir_operand_attributes(operands->step->value, operands->skipped + index)
                          : &ir_no_attributes;
}

/* Lays out the operands that have no parameter, and returns their size. With no `area`, it only measures. */
static uint64_t lay_out(Interpreter *interpreter, const IrFunction *callee, const Operands *operands,
                        const Scalar *area) {
    const IrLayout *layout = &interpreter->program->layout;
    const Scalar *lanes = &interpreter->scalars[operands->first];
    uint64_t offset = 0;
    for (unsigned i = 0; i < operands->count; lanes += ir_lane_count(operand_type(operands, callee, i++))) {
        const IrAttributes *promised = operand_promises(operands, i);
        IrType type = promised->marks & IR_BYVAL ? *promised->pointee : operand_type(operands, callee, i);
        if (i < callee->argument_count)
            continue;
        offset += ir_alignment(layout, type) > sizeof(uint64_t) ? offset % 16 : 0;
        IrPieces pieces = area && !(promised->marks & IR_BYVAL)
                              ? ir_pieces(layout, type, &interpreter->scratch)
                              : (IrPieces){0};
        for (const IrPiece *piece = pieces.items; piece < pieces.items + pieces.count; piece++)
            for (unsigned lane = 0; lane < ir_lane_count(piece->type); lane++)
                span_write(interpreter,
                           (Span){object_of(interpreter, area),
                                  offset + piece->offset + ((uint64_t)lane * piece->type.width / 8)},
                           piece->type, &lanes[piece->first_lane + lane]);
        if (area && promised->marks & IR_BYVAL)
            memory_copy(interpreter, (Scalar[]){pointer_plus(*area, offset)}, lanes,
                        ir_allocation_size(layout, type), false);
        offset += (ir_allocation_size(layout, type) + 7) & ~(uint64_t)7;
    }
    return offset;
}

static void bind_argument(Interpreter *interpreter, const IrValue *parameter, unsigned marks, Scalar *lanes) {
    const IrAttributes *promised = ir_attributes(parameter);
    const IrLayout *layout = &interpreter->program->layout;
    if (promised->marks & IR_BYVAL) {
        uint64_t size = ir_allocation_size(layout, *promised->pointee);
        Scalar copy =
            make_local(interpreter, size,
                       promised->alignment ? promised->alignment : ir_alignment(layout, *promised->pointee),
                       parameter->name, true);
        memory_copy(interpreter, &copy, lanes, size, false);
        *lanes = copy;
    }
    if ((marks | promised->marks) & IR_NOALIAS)
        aliasing_guard(interpreter, lanes);
}

static void check_operands(Interpreter *interpreter, const IrFunction *callee, const Operands *operands) {
    bool fits = callee->is_variadic ? operands->count >= callee->argument_count
                                    : operands->count == callee->argument_count;
    fits &= !operands->skipped || ir_type_equal(operands->step->value->type, callee->result) ||
            !callee->blocks.count;
    for (unsigned i = 0; fits && i < callee->argument_count; i++)
        fits = operands->step ? !operands->skipped || ir_type_equal(operand_type(operands, callee, i),
                                                                    ir_value(callee, i)->type)
                              : !ir_value(callee, i)->type.count;
    if (!fits)
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "a call of @%s through a type that is not its own",
                     callee->name);
    Scalar *lanes = &interpreter->scalars[operands->first];
    for (unsigned i = 0; i < callee->argument_count; lanes += ir_lane_count(ir_value(callee, i++)->type))
        if (ir_value(callee, i)->attributes)
            apply_promises(interpreter, ir_value(callee, i)->attributes, ir_value(callee, i)->type, lanes,
                           "an argument that must be defined");
}

/* The operands become the first scalars of the new frame. */
static void enter(Interpreter *interpreter, const Routine *routine, const Operands *operands) {
    const IrFunction *callee = routine->function;
    if (interpreter->activations.count == MOST_DEPTH)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "its calls are nested more than %d deep",
                     MOST_DEPTH);
    Activation frame = {
        routine, routine->blocks[0], 0, operands->first, interpreter->locals.count, interpreter->guard_count,
        0};
    if (callee->is_variadic) {
        arena_reset(&interpreter->scratch);
        Scalar area = make_local(interpreter, lay_out(interpreter, callee, operands, NULL), 16, NULL, true);
        lay_out(interpreter, callee, operands, &area);
        frame.variable_arguments = (uint64_t)area.bits;
    }
    interpreter->scalar_count = operands->first;
    reserve_scalars(interpreter, routine->frame_size);
    for (IrRef ref = 0; ref < callee->argument_count; ref++)
        bind_argument(interpreter, ir_value(callee, ref), operand_promises(operands, ref)->marks,
                      scalar_at(interpreter, &frame, routine->places[ref]));
    VEC_PUSH(interpreter->arena, &interpreter->activations, frame);
}

/* The result takes the place of the operands. */
static void call_native(Interpreter *interpreter, const Routine *routine, const Operands *operands) {
    const IrFunction *callee = routine->function;
    if (strcmp(callee->name, IMPORT_REFUSAL) == 0)
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "%s", callee->effects.traits);
    unsigned count = (unsigned)(interpreter->scalar_count - operands->first);
    if (!routine->native || count < routine->native->least_operands || ir_lane_count(callee->result) > 1)
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "the external function @%s", callee->name);
    Scalar few[FEW_OPERANDS];
    arena_reset(&interpreter->scratch);
    const Scalar *lanes =
        memcpy(count <= FEW_OPERANDS ? few : ARENA_NEW(&interpreter->scratch, Scalar, count),
               &interpreter->scalars[operands->first], count * sizeof(Scalar));
    Scalar result =
        routine->native->run(&(NativeCall){interpreter, callee, lanes, count, routine->native->variant});
    interpreter->scalar_count = operands->first;
    size_t place = reserve_scalars(interpreter, 1);
    interpreter->scalars[place] = result;
}

static const Routine *routine_at(Interpreter *interpreter, const Scalar *address) {
    scalar_defined(interpreter, address, "the address of the callee");
    const Object *object = object_of(interpreter, address);
    if (!object || object->kind != OBJECT_FUNCTION || address->bits != object->base)
        STOP_UNDEFINED(interpreter, "it calls an address at which there is no function");
    return routine_of(interpreter, object->function);
}

static void finish_step(Interpreter *interpreter, Activation *frame, Scalar *out) {
    const IrValue *value = frame->step->value;
    if (value->attributes)
        apply_promises(interpreter, value->attributes, value->type, out, "a result that must be defined");
    frame->step++;
}

/* The callee has left its result at `first`. */
static void finish_call(Interpreter *interpreter, size_t first) {
    Activation *frame = current_activation(interpreter);
    Scalar *out = scalar_at(interpreter, frame, frame->step->out);
    memcpy(out, &interpreter->scalars[first], frame->step->lanes * sizeof(Scalar));
    interpreter->scalar_count = first;
    finish_step(interpreter, frame, out);
}

static void call(Interpreter *interpreter, const Step *step) {
    const IrValue *value = step->value;
    const Routine *routine = routine_of(interpreter, value->immediate);
    Operands operands = {
        step, !routine->function->blocks.count && strcmp(routine->function->name, IR_INDIRECT) == 0,
        value->operand_count, interpreter->scalar_count};
    if (operands.skipped)
        routine =
            routine_at(interpreter, scalar_at(interpreter, current_activation(interpreter), step->in[0]));
    operands.count -= operands.skipped;
    for (unsigned i = 0; i < operands.count; i++) {
        IrType type = operand_type(&operands, NULL, i);
        size_t place = reserve_scalars(interpreter, ir_lane_count(type));
        memcpy(&interpreter->scalars[place],
               scalar_at(interpreter, current_activation(interpreter), step->in[operands.skipped + i]),
               ir_lane_count(type) * sizeof(Scalar));
        if (value->operand_attributes)
            apply_promises(interpreter, operand_promises(&operands, i), type, &interpreter->scalars[place],
                           "an argument that must be defined");
    }
    check_operands(interpreter, routine->function, &operands);
    if (routine->function->blocks.count) {
        enter(interpreter, routine, &operands);
        return;
    }
    call_native(interpreter, routine, &operands);
    finish_call(interpreter, operands.first);
}

/* Leaves the result at the start of the frame, and returns where that is. */
static size_t leave(Interpreter *interpreter, const Activation *frame) {
    const IrFunction *function = frame->routine->function;
    size_t first = frame->first_scalar;
    unsigned count = ir_lane_count(function->result);
    if (function->effects.marks & IR_NORETURN)
        STOP_UNDEFINED(interpreter, "it returns, though it is noreturn");
    reserve_scalars(interpreter, count);
    if (count)
        memmove(&interpreter->scalars[first], scalar_at(interpreter, frame, frame->step->in[0]),
                count * sizeof(Scalar));
    apply_promises(interpreter, &function->result_attributes, function->result, &interpreter->scalars[first],
                   "a result that must be defined");
    release_locals(interpreter, frame->first_local);
    interpreter->guard_count = (uint32_t)frame->first_guard;
    interpreter->activations.count--;
    return first;
}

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
    if (step->value->operand_attributes)
        perform_with_promises(interpreter, frame, in);
    else
        perform(interpreter, frame, in, scalar_at(interpreter, frame, step->out));
    finish_step(interpreter, frame, scalar_at(interpreter, frame, step->out));
}

/* Runs until the current function returns. */
static void run_function(Interpreter *interpreter) {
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
            call(interpreter, frame->step);
            break;
        case OP_RET: {
            size_t result = leave(interpreter, frame);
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

Scalar call_back(Interpreter *interpreter, const Scalar *address, const Scalar *operands, unsigned count) {
    const Routine *routine = routine_at(interpreter, address);
    if (++interpreter->calls_back > MOST_CALLS_BACK)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY,
                     "calls from the C library are nested more than %d deep", MOST_CALLS_BACK);
    Operands passed = {NULL, 0, count, reserve_scalars(interpreter, count)};
    for (unsigned i = 0; i < count; i++)
        interpreter->scalars[passed.first + i] = operands[i];
    check_operands(interpreter, routine->function, &passed);
    if (routine->function->blocks.count) {
        enter(interpreter, routine, &passed);
        run_function(interpreter);
    } else {
        call_native(interpreter, routine, &passed);
    }
    interpreter->calls_back--;
    interpreter->scalar_count = passed.first;
    return ir_lane_count(routine->function->result) ? interpreter->scalars[passed.first] : (Scalar){0};
}

ProgramRun interpreter_run(IrCase *program, const ProgramOptions *options, Arena *arena) {
    Interpreter *interpreter = ARENA_NEW(arena, Interpreter, 1);
    *interpreter =
        (Interpreter){program, options, arena, .rng = rng_stream(options->seed, 0), .random_state = 1};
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
