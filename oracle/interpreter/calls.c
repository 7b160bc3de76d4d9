/* Calls and returns. The program's calls use a stack of our own, so their depth costs only counted memory. */
#include "compiler/module.h"
#include "oracle/interpreter/frames.h"

enum { MOST_CALLS_BACK = 64, FEW_OPERANDS = 8 };

size_t reserve_scalars(Interpreter *interpreter, size_t count) {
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

Scalar make_local(Interpreter *interpreter, uint64_t size, uint64_t alignment, const char *name, bool alive) {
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

/* Lays out the operands that have no parameter, and returns the size of their area. With no `area`, it only
 * measures. */
static uint64_t lay_out(Interpreter *interpreter, const IrFunction *callee, const Operands *operands,
                        const Scalar *area, ArgumentCursor *first) {
    const IrLayout *layout = &interpreter->program->layout;
    const Scalar *lanes = &interpreter->scalars[operands->first];
    ArgumentCursor cursor = *first = arguments_begin(interpreter);
    for (unsigned i = 0; i < operands->count; lanes += ir_lane_count(operand_type(operands, callee, i++))) {
        const IrAttributes *promised = operand_promises(operands, i);
        IrType type = promised->marks & IR_BYVAL ? *promised->pointee : operand_type(operands, callee, i);
        cursor.stack +=
            promised->marks & IR_BYVAL && promised->alignment > sizeof(uint64_t) ? cursor.stack % 16 : 0;
        uint64_t offset = arguments_place(interpreter, &cursor, type, promised->marks & IR_BYVAL);
        if (i < callee->argument_count) {
            *first = cursor;
            continue;
        }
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
    }
    return cursor.stack;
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
    aliasing_guard(interpreter, lanes, parameter->type, marks | promised->marks);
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

static bool writes_nothing(const IrFunction *callee, const Operands *operands) {
    const IrEffects *of_call = operands->step ? operands->step->value->effects : NULL;
    return ((callee->effects.forbidden | (of_call ? of_call->forbidden : 0)) & IR_WRITES) == IR_WRITES;
}

Restrictions restrict_memory(Interpreter *interpreter, bool forbids_writes) {
    Restrictions before = {interpreter->guard_count, interpreter->oldest_writable};
    interpreter->oldest_writable = forbids_writes ? interpreter->run.steps : interpreter->oldest_writable;
    return before;
}

void lift_restrictions(Interpreter *interpreter, Restrictions before) {
    interpreter->guard_count = before.guard_count;
    interpreter->oldest_writable = before.oldest_writable;
}

void hide_locals(const Interpreter *interpreter, const Activation *caller, size_t end, bool hides) {
    for (size_t i = caller->first_local; caller->step->value->flags & IR_TAIL && i < end; i++)
        interpreter->objects.items[interpreter->locals.items[i]].is_hidden = hides;
}

/* The operands become the first scalars of the new frame. */
static void enter(Interpreter *interpreter, const Routine *routine, const Operands *operands) {
    const IrFunction *callee = routine->function;
    if (interpreter->activations.count == PROGRAM_MOST_DEPTH)
        stop_program(interpreter,
                     interpreter->options->is_shallow ? PROGRAM_OUT_OF_STEPS : PROGRAM_OUT_OF_MEMORY,
                     "its calls are nested more than %d deep", PROGRAM_MOST_DEPTH);
    Activation frame = {routine,
                        routine->blocks[0],
                        0,
                        operands->first,
                        interpreter->locals.count,
                        .callers_restrictions =
                            restrict_memory(interpreter, writes_nothing(callee, operands))};
    if (routine->calls && (*routine->calls)++)
        STOP_UNDEFINED(interpreter, "@%s calls itself, though it is norecurse", callee->name);
    if (callee->is_variadic) {
        arena_reset(&interpreter->scratch);
        Scalar area = make_local(interpreter,
                                 lay_out(interpreter, callee, operands, NULL, &frame.first_variable_argument),
                                 16, NULL, true);
        lay_out(interpreter, callee, operands, &area, &frame.first_variable_argument);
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
    Scalar *lanes = memcpy(count <= FEW_OPERANDS ? few : ARENA_NEW(&interpreter->scratch, Scalar, count),
                           &interpreter->scalars[operands->first], count * sizeof(Scalar));
    Restrictions before = restrict_memory(interpreter, writes_nothing(callee, operands));
    for (unsigned i = 0; count == operands->count && i < callee->argument_count; i++)
        aliasing_guard(interpreter, &lanes[i], ir_value(callee, i)->type,
                       operand_promises(operands, i)->marks | ir_attributes(ir_value(callee, i))->marks);
    Scalar result =
        routine->native->run(&(LibraryCall){interpreter, callee, lanes, count, routine->native->variant,
                                            operands->skipped ? NULL : operands->step});
    lift_restrictions(interpreter, before);
    apply_promises(interpreter, &callee->result_attributes, callee->result, &result,
                   "a result that must be defined");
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

void finish_step(Interpreter *interpreter, Activation *frame, Scalar *out) {
    const IrValue *value = frame->step->value;
    if (value->attributes)
        apply_promises(interpreter, value->attributes, value->type, out, "a result that must be defined");
    frame->step++;
}

void finish_call(Interpreter *interpreter, size_t first) {
    Activation *frame = current_activation(interpreter);
    hide_locals(interpreter, frame, interpreter->locals.count, false);
    Scalar *out = scalar_at(interpreter, frame, frame->step->out);
    memcpy(out, &interpreter->scalars[first], frame->step->lanes * sizeof(Scalar));
    interpreter->scalar_count = first;
    finish_step(interpreter, frame, out);
}

void begin_call(Interpreter *interpreter, const Step *step) {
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
    if (operands.skipped && ir_callee(step->function, value)->convention != routine->function->convention)
        STOP_UNDEFINED(interpreter, "it calls @%s with a calling convention that is not its own",
                       routine->function->name);
    size_t caller = interpreter->activations.count - 1;
    size_t locals = interpreter->locals.count;
    if (routine->function->blocks.count) /* which copies what is passed by value */
        enter(interpreter, routine, &operands);
    hide_locals(interpreter, &interpreter->activations.items[caller], locals, true);
    if (routine->function->blocks.count)
        return;
    call_native(interpreter, routine, &operands);
    finish_call(interpreter, operands.first);
}

size_t leave_function(Interpreter *interpreter, const Activation *frame) {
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
    lift_restrictions(interpreter, frame->callers_restrictions);
    if (frame->routine->calls)
        --*frame->routine->calls;
    interpreter->activations.count--;
    return first;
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
