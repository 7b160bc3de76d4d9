/* Making a program ready to run: its globals at the start, and each function when it is first called. */
#include "oracle/interpreter/library.h"
#include "oracle/lower/intrinsics.h"

static Scalar scalar_of_lane(Interpreter *interpreter, IrLane lane, unsigned width, uint32_t step) {
    if (lane.state == LANE_UNDEF)
        return (Scalar){.bits = sample_bits(interpreter) & ir_all_ones(width), .undef = ir_all_ones(width)};
    return (Scalar){.bits = lane.bits, .poison = lane.state == LANE_POISON ? step : 0};
}

static void initialise(Interpreter *interpreter, const IrGlobal *global, Object *object) {
    Arena scratch = {0};
    IrPieces pieces = global->initializer ? ir_pieces(&interpreter->program->layout, global->type, &scratch)
                                          : (IrPieces){0};
    const IrRelocation *relocation = global->relocations.items;
    memset(object->bytes, 0, object->size);
    memset(object->undef, 0, object->size);
    for (const IrPiece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        for (unsigned i = 0; i < ir_lane_count(piece->type); i++) {
            Scalar value = scalar_of_lane(interpreter, global->initializer[piece->first_lane + i],
                                          piece->type.width, UINT32_MAX);
            if (relocation < global->relocations.items + global->relocations.count &&
                relocation->lane == piece->first_lane + i) {
                value.bits += interpreter->global_addresses[relocation->global] -
                              (relocation->minus ? interpreter->global_addresses[relocation->minus - 1] : 0);
                /* An offset that is narrower than an address keeps just the global and the place in it. */
                if (relocation->minus && piece->type.width == 32)
                    value.bits = relative_offset(relocation->global,
                                                 (uint64_t)global->initializer[relocation->lane].bits);
                relocation++;
            }
            span_write(interpreter, (Span){object, piece->offset + ((uint64_t)i * piece->type.width / 8)},
                       piece->type, &value);
        }
    }
    arena_free(&scratch);
}

/* A weak symbol that nothing defines lies at null. The C library defines its own. */
static bool is_missing(Interpreter *interpreter, const IrGlobal *global) {
    return global->is_weak_reference && strncmp(global->name, "pthread_", strlen("pthread_")) != 0 &&
           !ir_names_library_function(global->name, interpreter->arena) &&
           !string_in_list(global->name, "stdin stdout stderr environ") &&
           !(global->function &&
             library_find(interpreter->program->functions.items[global->function - 1], interpreter->arena));
}

void create_globals(Interpreter *interpreter) {
    const IrCase *program = interpreter->program;
    interpreter->global_addresses = ARENA_NEW(interpreter->arena, uint64_t, program->globals.count);
    for (size_t i = 0; i < program->globals.count; i++) {
        const IrGlobal *global = &program->globals.items[i];
        ObjectKind kind = global->constant ? OBJECT_CONSTANT : OBJECT_GLOBAL;
        if (!global->initializer && !global->is_zeroed)
            kind = global->function ? OBJECT_FUNCTION : OBJECT_EXTERNAL;
        uint64_t alignment =
            global->alignment ? global->alignment : ir_alignment(&program->layout, global->type);
        Object *object = object_new(
            interpreter, kind,
            kind >= OBJECT_EXTERNAL ? sizeof(uint64_t) : ir_allocation_size(&program->layout, global->type),
            global->function ? 16 : alignment);
        object->name = global->name;
        object->function = global->function - 1;
        interpreter->global_addresses[i] = is_missing(interpreter, global) ? 0 : object->base;
    }
    for (size_t i = 0; i < program->globals.count; i++)
        if (interpreter->global_addresses[i])
            initialise(interpreter, &program->globals.items[i],
                       object_of(interpreter, &(Scalar){.bits = interpreter->global_addresses[i]}));
}

/* Each use of a constant has a place of its own, so that poison in it begins at its user. */
static int32_t place_constant(Interpreter *interpreter, Routine *routine, const IrValue *leaf,
                              uint32_t user) {
    int32_t place = ~(int32_t)routine->constants.count;
    for (unsigned lane = 0; lane < ir_lane_count(leaf->type); lane++)
        VEC_PUSH(interpreter->arena, &routine->constants,
                 leaf->op == OP_GLOBAL ? (Scalar){.bits = interpreter->global_addresses[leaf->immediate]}
                                       : scalar_of_lane(interpreter, leaf->lanes[lane],
                                                        ir_lane_type(leaf->type, lane).width, user));
    return place;
}

static const Stride *strides_of(const IrFunction *function, const IrValue *gep, Arena *arena) {
    const IrLayout *layout = &function->owner->layout;
    Stride *strides = ARENA_NEW(arena, Stride, gep->operand_count);
    IrType stepped = *gep->element;
    for (unsigned i = 1; i < gep->operand_count; i++) {
        bool is_field = i > 1 && stepped.kind == IR_STRUCT;
        unsigned field = is_field ? (unsigned)ir_operand(function, gep, i)->lanes[0].bits : 0;
        uint64_t offset = is_field ? ir_member_offset(layout, stepped, field) : 0;
        stepped = i > 1 ? ir_member(stepped, field) : stepped;
        strides[i] = (Stride){is_field ? offset : ir_allocation_size(layout, stepped), is_field};
    }
    return strides;
}

static void prepare_step(Interpreter *interpreter, Routine *routine, IrRef ref, Step *step) {
    const IrFunction *function = routine->function;
    const IrLayout *layout = &function->owner->layout;
    const IrValue *value = ir_value(function, ref);
    VEC_PUSH(interpreter->arena, &interpreter->steps, step);
    int32_t *in = ARENA_NEW(interpreter->arena, int32_t, value->operand_count);
    *step = (Step){value,
                   function,
                   (uint32_t)interpreter->steps.count,
                   routine->places[ref],
                   ir_lane_count(value->type),
                   .in = in};
    for (unsigned i = 0; i < value->operand_count; i++) {
        const IrValue *operand = ir_operand(function, value, i);
        in[i] = operand->op == OP_CONSTANT || operand->op == OP_GLOBAL
                    ? place_constant(interpreter, routine, operand, step->number)
                    : routine->places[value->operands[i]];
    }
    if (value->op == OP_GEP)
        step->strides = strides_of(function, value, interpreter->arena);
    if (value->op == OP_ALLOCA)
        step->size = ir_allocation_size(layout, *value->element);
    if (value->op == OP_LOAD || value->op == OP_STORE) {
        IrType type = value->op == OP_LOAD ? value->type : ir_operand(function, value, 0)->type;
        step->pieces = ir_pieces(layout, type, interpreter->arena);
        step->size = ir_store_size(layout, type);
    }
    prepare_shortcut(step);
}

/* A phi has a second place, for its next value. */
static void assign_places(Interpreter *interpreter, Routine *routine) {
    IrFunction *function = (IrFunction *)routine->function;
    routine->places = ARENA_NEW(interpreter->arena, int32_t, function->values.count);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (value->type.scalable || value->type.space)
            stop_program(interpreter, PROGRAM_UNSUPPORTED, "a scalable vector or an address space, in @%s",
                         function->name);
        if (value->op == OP_CALL && !ir_callee(function, value)->blocks.count &&
            string_starts_with(ir_callee(function, value)->name, "llvm."))
            intrinsic_define(function, ref, 1);
        routine->places[ref] = (int32_t)routine->frame_size;
        if (value->op != OP_CONSTANT && value->op != OP_GLOBAL)
            routine->frame_size += ir_lane_count(value->type) * (value->op == OP_PHI ? 2 : 1);
    }
}

const Routine *routine_of(Interpreter *interpreter, uint32_t function) {
    Arena *arena = interpreter->arena;
    while (interpreter->routines.count <= function)
        VEC_PUSH(arena, &interpreter->routines, NULL);
    if (interpreter->routines.items[function])
        return interpreter->routines.items[function];
    Routine *routine = interpreter->routines.items[function] = ARENA_NEW(arena, Routine, 1);
    routine->function = interpreter->program->functions.items[function];
    routine->native = routine->function->blocks.count ? NULL : library_find(routine->function, arena);
    routine->calls = routine->function->effects.marks & IR_NORECURSE ? ARENA_NEW(arena, uint32_t, 1) : NULL;
    assign_places(interpreter, routine);
    routine->is_late = ir_find_late_locals(routine->function, arena);
    routine->blocks = ARENA_NEW(arena, Step *, routine->function->blocks.count);
    for (size_t block = 0; block < routine->function->blocks.count; block++) {
        const IrRefs *instructions = &routine->function->blocks.items[block].instructions;
        routine->blocks[block] = ARENA_NEW(arena, Step, instructions->count);
        for (size_t i = 0; i < instructions->count; i++)
            prepare_step(interpreter, routine, instructions->items[i], &routine->blocks[block][i]);
    }
    return routine;
}
