/* Lowering the instructions that become calls of made-up functions. */
#include "oracle/lower/steps.h"
#include "oracle/predicates.h"

/* It does nothing, but cannot be dropped or moved past another event. */
static const IrEffects only_an_event = {.marks = IR_SPECULATABLE,
                                        .forbidden = (IR_READS | IR_WRITES) & ~IR_READS_INACCESSIBLE};

/* What a getelementptr with small constant indices adds to its base; else UINT32_MAX. */
static uint64_t plain_offset(const IrFunction *function, const IrValue *gep) {
    const IrLayout *layout = &function->owner->layout;
    IrType stepped = *gep->element;
    IrBits offset = 0;
    for (unsigned i = 1; i < gep->operand_count; i++) {
        const IrValue *index = ir_operand(function, gep, i);
        if (index->op != OP_CONSTANT || index->lanes->state != LANE_DEFINED ||
            ir_signed(index->lanes->bits, index->type.width) < 0 || index->lanes->bits > INT32_MAX)
            return UINT32_MAX;
        unsigned number = (unsigned)index->lanes->bits;
        offset += i > 1 && stepped.kind == IR_STRUCT
                      ? ir_member_offset(layout, stepped, number)
                      : (IrBits)number * ir_allocation_size(layout, i > 1 ? ir_member(stepped, 0) : stepped);
        stepped = i > 1 ? ir_member(stepped, number) : stepped;
    }
    return offset < UINT32_MAX ? (uint64_t)offset : UINT32_MAX;
}

static bool is_in_known_object(const IrFunction *function, const IrValue *pointer, uint64_t size,
                               bool writes) {
    const IrCase *subject = function->owner;
    if (pointer->op == OP_GEP)
        return is_in_known_object(function, ir_operand(function, pointer, 0),
                                  size + plain_offset(function, pointer), writes);
    const IrGlobal *global = pointer->op == OP_GLOBAL ? &subject->globals.items[pointer->immediate] : NULL;
    const IrType *held = global ? &global->type : pointer->element;
    if (writes && global && (global->constant || global->function))
        return false;
    return (pointer->op == OP_ALLOCA || pointer->op == OP_GLOBAL) &&
           size <= ir_allocation_size(&subject->layout, *held);
}

/* Why the ordinary access that stands for a volatile one may do less than that; or NULL. */
static const char *doubt_about_volatile(const IrFunction *function, const IrValue *access) {
    if (ir_ops[access->op].shape == SHAPE_TRANSFER)
        return "a volatile copy may read any value";
    uint64_t size = UINT32_MAX;
    if (access->op != OP_MEMSET)
        size = ir_store_size(&function->owner->layout,
                             (access->op == OP_LOAD ? access : ir_operand(function, access, 0))->type);
    else if (ir_operand(function, access, 2)->op == OP_CONSTANT &&
             ir_operand(function, access, 2)->lanes->bits < size)
        size = (uint64_t)ir_operand(function, access, 2)->lanes->bits;
    return is_in_known_object(function, ir_operand(function, access, access->op == OP_STORE), size,
                              access->op != OP_LOAD)
               ? NULL
               : "a volatile access may reach an address at which no object lies, or write to a constant";
}

/* The LangRef leaves open which accesses a volatile memcpy makes, and a local may be split or moved. */
static bool may_be_reshaped(const IrFunction *function, const IrValue *access) {
    return ir_op_is_intrinsic(access->op) ||
           (ir_operand(function, access, access->op == OP_STORE)->op != OP_GLOBAL &&
            ir_contains(function->owner, OP_ALLOCA));
}

/* Puts an event after an access. It is told the operands, and for a load what memory holds. The program goes
 * on with the event's result. Returns the access, which is now another value. */
static IrRef add_event(IrBuilder *builder, IrRef ref, IrFlags flags, const char *name, IrEffects effects) {
    IrFunction *function = builder->function;
    IrValue access = *ir_value(function, ref);
    IrRef plain = ir_add_value(function, access);
    ir_insert(function, builder->place.block, builder->place.index, plain);
    IrValue event = {.op = OP_CALL,
                     .type = access.type,
                     .attributes = access.attributes,
                     .name = access.name,
                     .origin = access.origin,
                     .operand_count = access.operand_count + (access.op == OP_LOAD),
                     .operands = ARENA_NEW(function->owner->arena, IrRef, access.operand_count + 1),
                     .flags = flags};
    memcpy(event.operands, access.operands, access.operand_count * sizeof(IrRef));
    event.operands[access.operand_count] = plain;
    ir_value(function, plain)->name = NULL;
    ir_value(function, plain)->attributes = NULL;
    if (ir_attributes(&access)->marks & IR_INVARIANT) /* this alone is about the memory, and not the value */
        ir_edit_attributes(function, plain)->marks = IR_INVARIANT;
    *ir_value(function, ref) = event;
    IrFunction *callee = lower_make_callee(function, ref, name);
    callee->effects = effects;
    for (IrRef i = 0; i < callee->argument_count; i++)
        if (ir_value(callee, i)->type.kind == IR_POINTER && (access.op != OP_LOAD || !i))
            ir_edit_attributes(callee, i)->marks =
                IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_NO_READ | IR_NO_WRITE;
    return plain;
}

static const char *describe_access(const IrFunction *function, const IrValue *access) {
    Text text = text_of(function->owner->arena, ir_op_short_name(access->op));
    if (!ir_op_is_intrinsic(access->op)) {
        text_add_char(&text, ' ');
        ir_print_type(&text, access->op == OP_LOAD ? access->type : ir_operand(function, access, 0)->type);
    }
    return text_string(&text);
}

/* A volatile access is an ordinary one, and then an event that does nothing. It may not return, but for a
 * load before LLVM 23. */
static void make_access_observable(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    ir_value(function, ref)->flags &= ~(IrFlags)IR_VOLATILE;
    IrValue access = *ir_value(function, ref);
    IrEffects effects = only_an_event;
    if (access.op != OP_LOAD || lowering->pair->release >= IR_SINCE_TRAPPING_VOLATILE_LOAD)
        effects.marks = IR_NOUNWIND | IR_NOFREE | IR_NOSYNC | IR_NOCALLBACK;
    add_event(builder, ref, IR_VOLATILE | (may_be_reshaped(function, &access) ? IR_ROUGH : 0),
              string_format(function->owner->arena, "(volatile %s)", describe_access(function, &access)),
              effects);
    ledger_discharge(lowering->ledger, access.origin, SLOT_WHOLE, ROWS_OF(VOLATILE));
    const char *doubt = doubt_about_volatile(function, &access);
    lowering->pair->doubt = doubt ? doubt : lowering->pair->doubt;
}

/* Where an instruction orders memory, another thread may read and change all that it can reach. */
static IrEffects effects_of_ordering(unsigned ordering) {
    const IrEffects of_other_threads = {.marks = IR_NOUNWIND | IR_WILLRETURN | IR_NOCALLBACK};
    return ordering & (IR_ACQUIRES | IR_MAY_ACQUIRE | IR_RELEASES) ? of_other_threads : only_an_event;
}

/* For a proof an atomic access is followed by an event, so both sides must make the same ones. The evaluator
 * runs one thread, and skips these events. Returns the access. */
static IrRef make_synchronizing(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    Arena *arena = function->owner->arena;
    IrValue *atomic = ir_value(function, ref);
    IrEffects effects = effects_of_ordering(atomic->ordering);
    ledger_discharge(lowering->ledger, atomic->origin, SLOT_WHOLE, ROWS_OF(ATOMIC));
    if (atomic->op != OP_CALL) {
        const char *kind = string_starts_with(function->name, IR_ATOMIC) ? function->name + strlen(IR_ATOMIC)
                                                                         : ir_ordering_name(atomic->ordering);
        return add_event(builder, ref, IR_SYNCHRONIZES,
                         string_format(arena, "(%s %s)", describe_access(function, atomic), kind), effects);
    }
    if (!atomic->operand_count) {
        atomic->flags |= IR_SYNCHRONIZES;
        lower_make_callee(function, ref,
                          string_format(arena, "(fence %s)", ir_ordering_name(atomic->ordering)))
            ->effects = effects;
    }
    return ref;
}

static bool updates_atomically(const IrCase *subject, IrType type) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (string_starts_with(function->name, IR_ATOMIC) && function->argument_count &&
            ir_value(function, 1)->type.width == type.width)
            return true;
    }
    return false;
}

/* A target may do any atomic access by an update of a whole word, and read that word first. */
static void allow_expansion(Lowering *lowering, const IrFunction *function, const IrValue *call) {
    lowering->is_rough |= lowering->side == TARGET && call->operand_count &&
                          !updates_atomically(lowering->other, ir_operand(function, call, 1)->type);
}

static void fill_with_poison(IrBuilder *builder, IrRef base, uint64_t start, uint64_t end) {
    IrFunction *function = builder->function;
    IrType byte = ir_integer(8);
    IrType wide = ir_integer(function->owner->layout.pointer_width);
    IrRef at =
        IR_BUILD(builder, OP_GEP, ir_type_of(builder, base), base, ir_add_number(function, wide, start));
    ir_value(function, at)->element = ARENA_COPY(function->owner->arena, IrType, &byte, 1);
    IR_BUILD(builder, OP_MEMSET, (IrType){0}, at,
             ir_add_uniform(function, byte, (IrLane){.state = LANE_POISON}),
             ir_add_number(function, wide, end - start));
}

/* What lies between the fields of !tbaa.struct is padding, which the copy need not preserve. Only a copy has
 * fields. */
static void forget_padding(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue copy = *ir_value(builder->function, ref);
    bool is_copy = ir_ops[copy.op].shape == SHAPE_TRANSFER;
    const IrValue *length = is_copy ? ir_operand(builder->function, &copy, 2) : NULL;
    if (copy.op == OP_CALL || (is_copy && length->op != OP_CONSTANT))
        return;
    IrNode fields = lowering->subject->nodes.items[copy.nodes[IR_TBAA_STRUCT] - 1];
    uint64_t size = is_copy ? ir_clamp_to_64_bits(length->lanes->bits) : 0;
    IrBuilder after = {builder->function, {builder->place.block, builder->place.index + 1}};
    for (uint64_t covered = 0; covered < size;) {
        uint64_t next = size; /* where the next field begins */
        uint64_t end = covered;
        for (size_t i = 0; i + 2 < fields.count; i += 3) {
            uint64_t start = fields.items[i].number;
            if (start <= covered && start + fields.items[i + 1].number > end)
                end = start + fields.items[i + 1].number;
            next = start > covered && start < next ? start : next;
        }
        if (end == covered)
            fill_with_poison(&after, copy.operands[0], covered, end = next);
        covered = end;
    }
    ledger_discharge(lowering->ledger, copy.origin, SLOT_WHOLE, ROWS_OF(TBAA_STRUCT));
}

/* No stack has room for a size that overflows, so that is poison, which the allocation does not take. */
static IrRef build_size(IrBuilder *builder, IrType wide, IrRef count, uint64_t each) {
    unsigned width = ir_type_of(builder, count).width;
    if (width != wide.width) {
        count = IR_BUILD(builder, width < wide.width ? OP_ZEXT : OP_TRUNC, wide, count);
        ir_value(builder->function, count)->flags = width < wide.width ? 0 : IR_NUW;
    }
    IrRef size = IR_BUILD(builder, OP_MUL, wide, count, ir_add_number(builder->function, wide, each));
    ir_value(builder->function, size)->flags = IR_NUW;
    return size;
}

static bool has_tail_call(const IrFunction *function) {
    for (const IrValue *call = function->values.items; call < function->values.items + function->values.count;
         call++)
        if (call->flags & IR_TAIL && !(call->flags & IR_ON_STACK) && ir_op_has(call->op, TRAIT_EFFECT))
            return true;
    return false;
}

/* An alloca that may run many times, or whose size varies, is an allocation. */
static bool make_allocation(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    IrValue local = *ir_value(function, ref);
    bool has_marker = local.flags & IR_STARTS_DEAD;
    for (IrRef user = 0; user < function->values.count; user++)
        has_marker |=
            ir_value(function, user)->op == OP_LIFETIME_END && ir_value(function, user)->operands[0] == ref;
    if (has_marker)
        return FAIL(lowering->error,
                    "a lifetime marker on an alloca of variable size, or outside the entry block");
    IrType wide = ir_integer(local.type.width);
    uint64_t each = ir_allocation_size(&function->owner->layout, *local.element);
    const IrValue *count = local.operand_count ? ir_operand(function, &local, 0) : NULL;
    /* The inliner moves an alloca of constant size out of a branch, however large it is. */
    if (count && count->op == OP_CONSTANT && each && count->lanes->bits > ir_all_ones(wide.width) / each)
        return FAIL(lowering->error, "an alloca whose constant size overflows");
    IrRef size = count && each ? build_size(builder, wide, local.operands[0], each)
                               : ir_add_number(function, wide, each);
    *ir_value(function, ref) = (IrValue){.op = OP_CALL,
                                         .type = local.type,
                                         .flags = IR_ALLOCATES | IR_ON_STACK,
                                         .name = local.name,
                                         .operand_count = 1,
                                         .operands = ARENA_COPY(function->owner->arena, IrRef, &size, 1)};
    IrFunction *callee = lower_make_callee(
        function, ref, string_format(function->owner->arena, "(alloca align %u)", local.immediate));
    callee->effects = only_an_event;
    if (lowering->side == TARGET &&
        (runs_as_callee(function) || has_tail_call(function) || function->result_attributes.dereferenceable ||
         function->result_attributes.dereferenceable_or_null))
        lowering->pair->doubt =
            "an alloca of variable size may be used after its function has returned, or by a tail call";
    callee->result_attributes =
        (IrAttributes){.marks = IR_NOUNDEF | IR_NONNULL, .alignment = local.immediate};
    ir_edit_attributes(callee, 0)->marks = IR_NOUNDEF;
    return true;
}

/* Every exception is taken to be the same one, and to land. With clauses it might not. */
static void make_exception(Lowering *lowering, IrFunction *function, IrRef ref) {
    IrValue *pad = ir_value(function, ref);
    *pad = (IrValue){
        .op = OP_CALL, .type = pad->type, .name = pad->name, .flags = pad->operand_count ? IR_ROUGH : 0};
    IrFunction *callee = lower_make_callee(function, ref, LOWER_EXCEPTION);
    callee->effects = (IrEffects){.marks = IR_SPECULATABLE, .forbidden = IR_READS | IR_WRITES};
    callee->result_attributes.marks = IR_NOUNDEF;
    lowering->pair->is_partial = true;
}

static bool lower_effect(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const IrValue *value = ir_value(builder->function, ref);
    if (value->op == OP_ALLOCA && (value->operand_count || builder->place.block))
        return make_allocation(lowering, builder, ref);
    if (value->op == OP_LANDINGPAD)
        make_exception(lowering, builder->function, ref);
    if (value->op == OP_CALL && value->ordering)
        allow_expansion(lowering, builder->function, value);
    if (value->nodes[IR_TBAA_STRUCT])
        forget_padding(lowering, builder, ref);
    if (ir_value(builder->function, ref)->ordering)
        ref = make_synchronizing(lowering, builder, ref);
    if (ir_value(builder->function, ref)->flags & IR_VOLATILE)
        make_access_observable(lowering, builder, ref);
    return true;
}

bool lower_effects(Lowering *lowering) {
    return lower_each_instruction(lowering, lower_effect);
}
