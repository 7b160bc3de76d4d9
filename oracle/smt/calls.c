/* Calls of unknown functions. A pure one is a function of its operands. Any other is an event: what it does
 * and returns depends on how many events came before it, so the two sides see the same as long as they do the
 * same. */
#include "oracle/lower/lower.h"
#include "oracle/smt/encoder.h"

#include <inttypes.h>

static Term does(const Encoder *encoder, const SmtEvent *event, Behaviour what) {
    return bv_has(encoder->smt, event->call.behaviour, what);
}

static void break_if(Encoder *encoder, bool promised, Term condition) {
    encode_undefined_if(encoder, promised ? condition : encoder->smt->no);
}

/* What may only be written may still be read back, by a callee too. */
static Term reads_back(Encoder *encoder, const SmtEvent *event, Term may_write) {
    return encode_exception(encoder, may_write, "reads only what has been written", event->call.number);
}

/* A defined callee of the target may not have seen the write, so it gets no such excuse. */
static Term frame_forbids_use(Encoder *encoder, const SmtEvent *event, const SmtFrame *frame, Term pointer,
                              bool writes) {
    Smt *smt = encoder->smt;
    Term forbids = encode_frame_forbids(encoder, frame, pointer, writes);
    if (writes || forbids == smt->no || (encoder->side == TARGET && frame->caller))
        return forbids;
    Term may_write = term_not(smt, encode_frame_forbids(encoder, frame, pointer, true));
    return term_and(smt, forbids, term_not(smt, reads_back(encoder, event, may_write)));
}

/* What the callee does through one pointer. `accesses` gathers whether it reads, and whether it writes. */
static void use_pointer(Encoder *encoder, SmtEvent *event, const IrValue *call, unsigned i, Lane pointer,
                        Term *accesses) {
    Smt *smt = encoder->smt;
    unsigned marks = call_operand_marks(encoder->frame->function, call, i);
    pointer = *lanes_copy(smt, &pointer, 1, COPY_SETTLED);
    Term object = pointer_object_of(encoder->environment, pointer.value);
    Term none = bv_like(smt, object, OBJECT_NONE);
    Term usable = term_and(smt, term_not(smt, pointer.poison), term_differs(smt, object, none));
    /* A callee that would use the pointer, whatever the target refines it to, is undefined on poison. */
    break_if(encoder, encoder->side == SOURCE,
             term_and(smt, pointer.poison,
                      does(encoder, event,
                           behaviour_for_operand(DOES_READ_THROUGH | DOES_WRITE_THROUGH | DOES_CAPTURE, i))));
    for (unsigned writes = 0; writes < 2; writes++) {
        Term access = term_and(
            smt, usable,
            does(encoder, event, behaviour_for_operand(writes ? DOES_WRITE_THROUGH : DOES_READ_THROUGH, i)));
        access = term_and(smt, access, writes ? encode_object(encoder, object).writable : smt->yes);
        bool ruled_out = marks & (writes ? IR_NO_WRITE : IR_NO_READ) ||
                         event->promises.forbidden & (writes ? IR_WRITES_ARGUMENTS : IR_READS_ARGUMENTS);
        Term forbidden = term_truth(smt, ruled_out);
        if (!writes && !(marks & IR_NO_READ))
            forbidden = encode_unless_constant(encoder, forbidden, object);
        for (const SmtFrame *frame = encoder->frame; frame; frame = frame->caller)
            forbidden =
                term_or(smt, forbidden, frame_forbids_use(encoder, event, frame, pointer.value, writes));
        encode_undefined_if(encoder, term_and(smt, access, forbidden));
        accesses[writes] = term_or(smt, accesses[writes], access);
        VEC_PUSH(smt->arena, &event->used_objects, term_if(smt, access, object, none));
        if (!ruled_out && writes)
            VEC_PUSH(smt->arena, &event->written_objects, term_if(smt, access, object, none));
        else if (!ruled_out)
            VEC_PUSH(smt->arena, &event->read_objects, object);
    }
}

static Term unwinding(const Encoder *encoder, const SmtEvent *event) {
    Smt *smt = encoder->smt;
    return term_and(smt, term_not(smt, does(encoder, event, DOES_NOT_RETURN)),
                    does(encoder, event, DOES_UNWIND));
}

/* A callee that writes something can keep a copy of a pointer, and one that unwinds can throw it. */
static void capture_pointer(Encoder *encoder, const SmtEvent *event, const IrValue *call, unsigned i,
                            Lane pointer, Term writes) {
    Smt *smt = encoder->smt;
    unsigned marks = call_operand_marks(encoder->frame->function, call, i);
    pointer = *lanes_copy(smt, &pointer, 1, COPY_SETTLED);
    Term usable = term_not(
        smt, term_or(smt, pointer.poison,
                     bv_is(smt, pointer_object_of(encoder->environment, pointer.value), OBJECT_NONE)));
    Term promised = term_or(smt, term_truth(smt, marks & IR_NO_CAPTURE),
                            encode_has_secret(encoder, pointer.value, secrets_told_to(marks)));
    for (const SmtFrame *frame = encoder->frame; frame; frame = frame->caller)
        promised =
            term_or(smt, promised, encode_has_tag(encoder, pointer.value, TAG_NO_CAPTURE, frame->depth));
    /* Some hold that merely passing it on makes the source undefined. */
    encode_errs_against_target(encoder, !(marks & IR_NO_CAPTURE) && term_simplify(smt, promised) != smt->no);
    Term captures = term_and(smt, does(encoder, event, behaviour_for_operand(DOES_CAPTURE, i)),
                             term_or(smt, writes, unwinding(encoder, event)));
    encode_undefined_if(encoder, term_and(smt, usable, term_and(smt, promised, captures)));
}

/* What any callee, even a pure one, may learn from a pointer. Returns whether its result may tell a
 * secret. */
static Term show_pointer(Encoder *encoder, const IrValue *call, unsigned i, Lane pointer) {
    Smt *smt = encoder->smt;
    const IrFunction *function = encoder->frame->function;
    unsigned marks = call_operand_marks(function, call, i);
    pointer = *lanes_copy(smt, &pointer, 1, COPY_SETTLED);
    if (!(marks & IR_NO_CAPTURE) || marks & IR_CAPTURE_BY_RETURN)
        encode_escape(encoder, pointer.value);
    if (!(marks & IR_NO_READ) || !(marks & IR_NO_CAPTURE))
        encode_is_initialized(encoder, pointer.value);
    /* The declaration is taken at its word. What a call adds to it may be untrue of the callee. */
    Provenance added =
        secrecy_tags(marks) & ~secrecy_tags(ir_attributes(ir_value(ir_callee(function, call), i))->marks);
    if (added) {
        Term looks = term_apply(
            smt, string_format(smt->arena, "%s looks at %u", ir_callee(function, call)->name, i), NULL, 0, 0);
        encode_undefined_if(encoder, looks);
        environment_keep_tame(encoder->environment, looks);
    }
    Term tells = encode_has_secret(encoder, pointer.value, secrets_told_to(marks));
    encode_disputed_if(encoder, "how a callee ends may tell an address",
                       call_is_pure(function, call)
                           ? smt->no
                           : term_and(smt, tells,
                                      term_truth(smt, ~call_promises(function, call).marks &
                                                          (IR_NOUNWIND | IR_WILLRETURN))));
    return tells;
}

/* A local that the callee is given, or that has escaped, must be alive; and not the caller's own, in a tail
 * call. */
static void touch_known_locals(Encoder *encoder, const SmtEvent *event) {
    Smt *smt = encoder->smt;
    for (size_t i = 0; i < encoder->pair->locals[encoder->side].count; i++) {
        unsigned number = encoder->pair->locals[encoder->side].items[i].object;
        Term object = bv_number(smt, number, OBJECT_BITS);
        bool by_tail_call = false;
        for (const SmtFrame *frame = encoder->frame; frame; frame = frame->caller)
            by_tail_call |= frame->current->flags & IR_TAIL && encoder->local_depths[number] == frame->depth;
        Term known = term_and(smt, encode_is_public(encoder, event->memory, object),
                              does(encoder, event, DOES_READ_OTHER | DOES_WRITE_OTHER));
        for (size_t k = 0; k < event->used_objects.count; k++)
            known = term_or(smt, known, term_equal(smt, object, event->used_objects.items[k]));
        Term touches = term_apply(smt, "touches", (Term[]){event->call.number, object}, 2, 0);
        encode_undefined_if(encoder,
                            term_and(smt, term_and(smt, known, touches),
                                     by_tail_call ? smt->yes : term_not(smt, encoder->alive[number])));
        environment_keep_tame(encoder->environment, touches);
    }
}

/* A callee that frees may free any of the caller's objects, other than globals. */
static void free_objects(Encoder *encoder, const SmtEvent *event, Term frees, Term only_fresh) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    for (unsigned object = 1 + (unsigned)encoder->pair->globals.count; object < environment->object_count;
         object++) {
        Term freed =
            term_apply(smt, "freed", (Term[]){event->call.number, bv_number(smt, object, OBJECT_BITS)}, 2, 0);
        environment_keep_tame(encoder->environment, freed);
        if (only_fresh != smt->no)
            freed = term_and(
                smt, freed,
                term_implies(smt, only_fresh, encode_is_fresh(encoder, bv_number(smt, object, OBJECT_BITS))));
        encoder->alive[object] =
            term_and(smt, encoder->alive[object],
                     term_not(smt, term_and(smt, term_and(smt, encoder->reached, frees), freed)));
    }
}

/* What the running functions promise, apart from the entry. */
static IrEffects inner_promises(const Encoder *encoder) {
    IrEffects all = {0};
    for (const SmtFrame *frame = encoder->frame; frame->caller; frame = frame->caller) {
        all.marks |= frame->promises.marks;
        all.forbidden |= frame->promises.forbidden;
    }
    return all;
}

/* An earlier callee may have allocated an object, and kept or stored its address. */
static bool follows_call(const Encoder *encoder) {
    return encoder->events.count > 1;
}

/* The kinds of access that no running function allows, not even to read back what has been written. */
static unsigned forbidden_outright(const Encoder *encoder) {
    unsigned all = 0;
    for (const SmtFrame *frame = encoder->frame; frame; frame = frame->caller)
        all |= frame->promises.forbidden & (IR_WRITES | ((frame->promises.forbidden & IR_WRITES) >> 1));
    return all;
}

/* What is other memory to the callee may be a local, an argument or a new object to a running function. */
static void hold_to_memory(Encoder *encoder, const SmtEvent *event, bool is_other_thread) {
    Smt *smt = encoder->smt;
    const Behaviour other = DOES_READ_OTHER | DOES_WRITE_OTHER;
    const Behaviour inaccessible = DOES_READ_INACCESSIBLE | DOES_WRITE_INACCESSIBLE;
    unsigned inherited = is_other_thread ? 0 : inner_promises(encoder).forbidden;
    unsigned strict = event->promises.forbidden | (encoder->side == TARGET ? inherited : 0);
    inherited |= is_other_thread ? 0 : ir_entry(encoder->pair->sides[encoder->side])->effects.forbidden;
    unsigned lenient = inherited & ~strict & ~forbidden_outright(encoder) & (other | inaccessible);
    if (lenient)
        encode_undefined_if(encoder, term_and(smt, does(encoder, event, lenient),
                                              term_not(smt, reads_back(encoder, event, smt->yes))));
    inherited &= ~lenient;
    encode_undefined_if(encoder,
                        does(encoder, event, (strict & other) | ((strict | inherited) & inaccessible)));
    if (!(inherited & ~strict & other))
        return;
    Term is_confined =
        encode_exception(encoder, term_truth(smt, encoder->pair->hands_out_pointers || follows_call(encoder)),
                         "keeps to what its caller may access", event->call.number);
    encode_undefined_if(encoder,
                        term_and(smt, does(encoder, event, inherited & other), term_not(smt, is_confined)));
}

/* Holds the callee to every promise that is in force, and then lets it have its effects. */
static void run_callee(Encoder *encoder, const SmtEvent *event, Term reads, Term writes) {
    Smt *smt = encoder->smt;
    IrEffects all = event->promises;
    bool is_other_thread =
        encoder->frame->current->flags & IR_SYNCHRONIZES; /* which our promises do not bind */
    bool nofree_binds_threads = encoder->pair->release >= IR_SINCE_NOFREE_BINDS_THREADS;
    /* nocallback binds only declarations. Which of another thread's frees come before the function's end is
     * not modelled, so nofree rules out all of them in the target, and none in the source. */
    unsigned inherited = !is_other_thread                                  ? ~(unsigned)IR_NOCALLBACK
                         : nofree_binds_threads && encoder->side == TARGET ? IR_NOFREE
                                                                           : 0;
    for (const SmtFrame *frame = encoder->frame; frame; frame = frame->caller)
        all.marks |= frame->promises.marks & inherited;
    Term hangs = does(encoder, event, DOES_NOT_RETURN);
    Term unwinds = unwinding(encoder, event);
    Term frees = term_and(smt, writes, does(encoder, event, DOES_FREE));
    Term returns = term_not(smt, term_or(smt, hangs, unwinds));
    hold_to_memory(encoder, event, is_other_thread);
    /* A running function may have freed what it has allocated. */
    bool is_only_inherited = all.marks & ~event->promises.marks & IR_NOFREE &&
                             (encoder->pair->outside_pointers || follows_call(encoder)) &&
                             (encoder->side == SOURCE || !(inner_promises(encoder).marks & IR_NOFREE));
    Term only_fresh = encode_exception(encoder, term_truth(smt, is_only_inherited),
                                       "frees only what is fresh", event->call.number);
    Term is_by_other_thread = nofree_binds_threads ? smt->no : does(encoder, event, DOES_SYNCHRONIZE);
    break_if(encoder, all.marks & IR_NOFREE,
             term_and(smt, frees, term_not(smt, term_or(smt, only_fresh, is_by_other_thread))));
    break_if(encoder, all.marks & IR_NOSYNC,
             term_and(smt, term_or(smt, reads, writes), does(encoder, event, DOES_SYNCHRONIZE)));
    /* An indirect callee may itself be a function that is running. */
    bool is_indirect =
        strcmp(ir_callee(encoder->frame->function, encoder->frame->current)->name, LOWER_INDIRECT) == 0;
    break_if(encoder, all.marks & IR_NOCALLBACK,
             does(encoder, event, DOES_CALL_BACK | (is_indirect ? 0 : DOES_RECURSE)));
    break_if(encoder, all.marks & IR_NORECURSE, does(encoder, event, DOES_RECURSE));
    break_if(encoder, all.marks & IR_WILLRETURN, hangs);
    Term spins = term_and(smt, hangs, term_not(smt, writes));
    break_if(encoder, event->promises.marks & IR_MUSTPROGRESS, spins);
    /* The LangRef says that a caller's mustprogress does not bind its callees. LLVM infers willreturn as if
     * it did. */
    if (all.marks & IR_MUSTPROGRESS && !(all.marks & IR_WILLRETURN))
        encode_disputed_if(encoder, "mustprogress binds unknown callees", spins);
    break_if(encoder, event->promises.marks & IR_NOUNWIND, unwinds);
    break_if(encoder, event->promises.marks & IR_NORETURN, returns);

    free_objects(encoder, event, frees, only_fresh);
    Term maps = term_and(smt, term_and(smt, encoder->reached, term_truth(smt, encoder->pair->may_see_growth)),
                         does(encoder, event, DOES_WRITE_OTHER));
    encoder->has_grown = term_or(smt, encoder->has_grown,
                                 encode_exception(encoder, maps, "makes objects grow", event->call.number));
    environment_keep_tame(encoder->environment, does(encoder, event, DOES_SYNCHRONIZE | DOES_RECURSE));
    touch_known_locals(encoder, event);
    encode_callee_writes(encoder, event);
    encode_unwinding(encoder, unwinds);
    encoder->reached = term_and(smt, encoder->reached, returns);
}

static void make_event(Encoder *encoder, const IrValue *call, CallQuestion *question, Lane *const *in) {
    Smt *smt = encoder->smt;
    const IrFunction *function = encoder->frame->function;
    if (!encoder->events.count)
        encoder->undefined_before_events = encoder->undefined;
    question->number = encoder->event_count;
    question->behaviour = ir_callee(function, call)->effects.marks & IR_SPECULATABLE
                              ? bv_number(smt, 0, 64)
                              : term_apply(smt, "behaviour", &question->number, 1, 64);
    Term next = term_simplify(smt, BV(add, question->number, bv_like(smt, question->number, 1)));
    encoder->event_count = term_if(smt, encoder->reached, next, question->number);
    encoder->too_large |= (encoder->events.count + 1) >> EVENT_NUMBER_BITS;

    SmtEvent event = {.call = *question, .promises = call_promises(function, call)};
    Term accesses[] = {does(encoder, &event, DOES_READ_OTHER | DOES_READ_INACCESSIBLE),
                       does(encoder, &event, DOES_WRITE_OTHER | DOES_WRITE_INACCESSIBLE)};
    for (unsigned i = 0; i < call->operand_count; i++)
        if (ir_operand(function, call, i)->type.kind == IR_POINTER)
            use_pointer(encoder, &event, call, i, in[i][0], accesses);
    for (unsigned i = 0; i < call->operand_count; i++)
        if (ir_operand(function, call, i)->type.kind == IR_POINTER)
            capture_pointer(encoder, &event, call, i, in[i][0], accesses[1]);
    event.memory = ARENA_COPY(smt->arena, MemoryState, &encoder->memory, 1);
    VEC_PUSH(smt->arena, &encoder->events, event);
    run_callee(encoder, &event, accesses[0], accesses[1]);
}

static Terms key_of(const Encoder *encoder, const CallQuestion *question) {
    const Smt *smt = encoder->smt;
    Terms key = {0};
    for (size_t i = 0; !question->number && i < question->operands.count; i++) {
        Lane operand = question->operands.items[i];
        IrType type = question->operand_types.items[i];
        Term bits =
            bv_slice(smt, operand.value, 0, type.width + (type.kind == IR_POINTER ? OBJECT_BITS : 0U));
        VEC_PUSH(smt->arena, &key,
                 bv_join(smt, bv_from_truth(smt, operand.poison),
                         term_if(smt, operand.poison, bv_like(smt, bits, 0), bits)));
    }
    if (question->number)
        VEC_PUSH(smt->arena, &key, question->number);
    return key;
}

static const char *name_of(const Smt *smt, const CallQuestion *question) {
    return string_format(smt->arena, "%s %" PRIx64, question->callee, question->signature);
}

/* The personality gives a landing pad plain values. That is a fact, and no promise that a run could break. */
static bool is_exception(const IrFunction *callee) {
    return strcmp(callee->name, LOWER_EXCEPTION) == 0;
}

/* What LLVM knows of a function rules out that it makes undef by itself. */
static Term gives_undef(Encoder *encoder, const IrValue *call, const char *name, const Terms *key,
                        unsigned width) {
    Smt *smt = encoder->smt;
    const IrFunction *callee = ir_callee(encoder->frame->function, call);
    if (!encoder->pair->has_undef_world || ir_is_builtin(callee) || is_exception(callee))
        return smt->no;
    Term is_undef = term_apply(smt, string_format(smt->arena, "%s of %u bits is undef", name, width),
                               key->items, (unsigned)key->count, 0);
    if (!ir_attributes_demand_defined(ir_attributes(call)) &&
        !ir_attributes_demand_defined(&callee->result_attributes))
        return is_undef;
    encode_undefined_if(encoder, is_undef);
    return smt->no;
}

static Lane result_lane(Encoder *encoder, const IrValue *call, const CallQuestion *question, const Terms *key,
                        unsigned lane) {
    Smt *smt = encoder->smt;
    IrType type = ir_lane_type(question->result_type, lane);
    unsigned width = type.width + (type.kind == IR_POINTER ? OBJECT_BITS : 0U);
    const char *name =
        string_format(smt->arena, "%s result %u", question->number ? "event" : name_of(smt, question), lane);
    /* Above the value come a bit for whether it is derived from an operand, and one for poison. */
    Term packed = term_apply(smt, name, key->items, (unsigned)key->count, width + 2);
    bool may_be_poison =
        encoder->pair->poison_inputs && !is_exception(ir_callee(encoder->frame->function, call));
    Lane result = {bv_slice(smt, packed, 0, type.width),
                   may_be_poison ? bv_is_negative(smt, packed) : smt->no, NULL};
    Term undef_bits =
        encoder->pair->has_undef_world
            ? term_apply(smt, string_format(smt->arena, "undef bits of %s of %u bits", name, type.width),
                         key->items, (unsigned)key->count, type.width)
            : NULL;
    result.value =
        encode_unless_undef(encoder, gives_undef(encoder, call, name, key, width), undef_bits, result.value);
    if (type.kind != IR_POINTER)
        return result;
    Term object = bv_slice(smt, packed, type.width, OBJECT_BITS);
    Term known = encode_is_public(encoder, &encoder->memory, object);
    result.value = pointer_to(encoder->environment,
                              term_if(smt, known, object, bv_like(smt, object, OBJECT_NONE)), result.value);
    /* It may also be derived from an operand, with that one's provenance. */
    Term derived = bv_bit(smt, packed, width);
    Term has_origin = smt->no;
    for (size_t i = 0; i < question->operands.count; i++) {
        if (question->operand_types.items[i].kind != IR_POINTER)
            continue;
        Term given = lanes_copy(smt, &question->operands.items[i], 1, COPY_SETTLED)->value;
        Term inherited = bv_join(smt, pointer_provenance(encoder->environment, given),
                                 pointer_address(encoder->environment, result.value));
        Term fits =
            term_and(smt, derived, term_equal(smt, object, pointer_object_of(encoder->environment, given)));
        /* Of several operands in one object, it may come from any. */
        Term is_passed_over =
            has_origin == smt->no
                ? smt->no
                : term_and(smt, has_origin,
                           term_apply(smt, string_format(smt->arena, "%s is not from operand %zu", name, i),
                                      key->items, (unsigned)key->count, 0));
        result.value =
            term_if(smt, term_and(smt, fits, term_not(smt, is_passed_over)), inherited, result.value);
        has_origin = term_or(smt, has_origin, fits);
    }
    environment_keep_tame(encoder->environment, term_or(smt, derived, bv_is_negative(smt, object)));
    encoder->pointers_taken++;
    return result;
}

void encode_unknown_call(Encoder *encoder, const IrValue *call, Lane *const *in, Lane *out) {
    const Smt *smt = encoder->smt;
    const IrFunction *function = encoder->frame->function;
    const IrFunction *callee = ir_callee(function, call);
    unsigned count = ir_lane_count(call->type);
    CallQuestion question = {.callee = callee->name,
                             .signature = call_signature(function, call),
                             .reached = encoder->reached,
                             .result_type = call->type};
    Lane **passed = ARENA_NEW(smt->arena, Lane *, call->operand_count);
    const Lane *returned = NULL;
    Term tells_secret = smt->no;

    for (unsigned i = 0; i < call->operand_count; i++) {
        IrType type = ir_value(callee, i)->type;
        passed[i] = encode_attributes(encoder, ir_attributes(ir_value(callee, i)), type, in[i]);
        if (!i && strcmp(callee->name, LOWER_INDIRECT) ==
                      0) /* which function is called hangs on the address alone */
            passed[i]->value =
                bv_resize(smt, pointer_address(encoder->environment, passed[i]->value), term_width_of(type));
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
            VEC_PUSH(smt->arena, &question.operands, passed[i][lane]);
            VEC_PUSH(smt->arena, &question.operand_types, ir_lane_type(type, lane));
        }
        if (type.kind == IR_POINTER)
            tells_secret = term_or(smt, tells_secret, show_pointer(encoder, call, i, passed[i][0]));
        if (call_operand_marks(function, call, i) & IR_RETURNED && ir_type_equal(type, call->type))
            returned = lanes_copy(encoder->smt, passed[i], count, COPY_FOR_USE);
    }
    if (call_is_pure(function, call))
        encode_errs_against_target(encoder,
                                   true); /* a function of poison is less defined than the same of a value */
    else
        make_event(encoder, call, &question, passed);
    Terms key = key_of(encoder, &question);
    if (!question.number && count && !ir_is_builtin(callee) && !is_exception(callee))
        VEC_PUSH(smt->arena, &encoder->pure_calls,
                 (SmtPureCall){name_of(smt, &question), encoder->reached, key});
    /* A pure call may still be undefined for some operands. */
    if (!question.number && !(callee->effects.marks & IR_SPECULATABLE)) {
        Term undefined =
            term_apply(encoder->smt, string_format(smt->arena, "%s undefined", name_of(smt, &question)),
                       key.items, (unsigned)key.count, 0);
        encode_undefined_if(encoder, undefined);
        environment_keep_tame(encoder->environment, undefined);
    }
    for (unsigned lane = 0; lane < count; lane++)
        out[lane] = returned ? returned[lane] : result_lane(encoder, call, &question, &key, lane);
    question.result = ARENA_COPY(smt->arena, Lane, out, count);
    VEC_PUSH(smt->arena, &encoder->environment->call_questions, question);
    const Lane *promised = encode_attributes(encoder, &callee->result_attributes, call->type, out);
    for (unsigned lane = 0; lane < count; lane++)
        out[lane] = (Lane){promised[lane].value,
                           term_or(smt, promised[lane].poison, returned ? smt->no : tells_secret),
                           promised[lane].number};
}
