/* A bug needs undef if it goes away when each undef is replaced by poison, and by a few constants. */
#include "triage/undef.h"

#include "ir/edit.h"

bool undef_is_in_case(const IrCase *subject, unsigned release) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_has_lane(ir_value(function, ref), LANE_UNDEF) ||
                ir_has_undef_mask(function, ir_value(function, ref), release))
                return true;
    }
    return false;
}

bool undef_has_old_mask(const IrCase *subject, unsigned release) {
    const IrFunction *function = ir_entry(subject);
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_has_undef_mask(function, ir_value(function, ref), release))
            return true;
    return false;
}

static void replace_lanes(IrValue *constant, IrLaneState state, IrLane replacement) {
    for (unsigned lane = 0; constant->op == OP_CONSTANT && lane < ir_lane_count(constant->type); lane++) {
        IrType type = ir_lane_type(constant->type, lane);
        if (constant->lanes[lane].state == state)
            constant->lanes[lane] = (IrLane){
                type.kind == IR_POINTER ? 0 : replacement.bits & ir_all_ones(type.width), replacement.state};
    }
}

/* Fills each local with zeros as soon as it comes to life. */
static void initialise_locals(IrFunction *function) {
    IrType size_type = ir_integer(function->owner->layout.pointer_width);
    const bool *is_late = ir_find_late_locals(function, function->owner->arena);
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        for (size_t i = function->blocks.items[block].instructions.count; i--;) {
            IrRef ref = function->blocks.items[block].instructions.items[i];
            IrOp op = ir_value(function, ref)->op;
            if (op != OP_LIFETIME_START && (op != OP_ALLOCA || is_late[ref]))
                continue;
            IrRef local = op == OP_ALLOCA ? ref : ir_value(function, ref)->operands[0];
            uint64_t size = ir_allocation_size(&function->owner->layout, *ir_value(function, local)->element);
            IrRef operands[] = {local, ir_add_number(function, ir_integer(8), 0), IR_NONE};
            operands[2] = ir_add_number(function, size_type, size);
            ir_insert(function, block, i + 1,
                      ir_add_instruction(function, OP_MEMSET, (IrType){0}, operands, 3));
        }
    }
}

static IrCase *without_undef(const IrCase *subject, IrLane replacement, bool fill_locals, unsigned release,
                             Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    ir_tidy(copy, IR_KEEP_UNUSED);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            replace_lanes(ir_value(function, ref), LANE_UNDEF, replacement);
            if (ir_has_undef_mask(function, ir_value(function, ref), release))
                replace_lanes(ir_operand(function, ir_value(function, ref), 2), LANE_POISON, (IrLane){0});
        }
        if (fill_locals)
            initialise_locals(function);
    }
    return copy;
}

static bool is_free_of_undef(const Verdict *verdict) {
    for (unsigned lane = 0; lane < verdict->pair->lane_count; lane++)
        if (verdict->witness.input.arguments[lane].state == LANE_UNDEF)
            return false;
    return !undef_is_in_case(verdict->pair->given[SOURCE], verdict->pair->release) &&
           !verdict->witness.traces[SOURCE].met_undef;
}

bool undef_is_in_finding(const Finding *finding) {
    if (finding_has_pair(finding))
        return !is_free_of_undef(&finding->verdict);
    return finding->subject.ir ? undef_is_in_case(finding->subject.ir, finding->release)
                               : strstr(finding->subject.module, " undef") != NULL;
}

static bool may_read_uninitialised_local(const Verdict *verdict) {
    return ir_contains(verdict->pair->given[SOURCE], OP_ALLOCA) && verdict->witness.traces[SOURCE].met_undef;
}

/* Whether the bug needs undef, once an attempt without it has had this verdict. */
static Answer answer_after(Answer so_far, VerdictKind kind) {
    if (kind == VERDICT_INCORRECT)
        return ANSWER_NO;
    return kind == VERDICT_CORRECT || kind == VERDICT_BOUNDED ? so_far : ANSWER_UNDECIDED;
}

void undef_remove(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    static const IrLane replacements[] = {
        {.state = LANE_POISON}, {.bits = 0}, {.bits = ~(IrBits)0}, {.bits = 1}};
    const IrCase *source = finding->subject.ir;
    finding->needs_undef = undef_is_in_finding(finding) ? ANSWER_YES : ANSWER_NO;
    if (!source) {
        finding->needs_undef = finding->needs_undef == ANSWER_YES ? ANSWER_UNDECIDED : ANSWER_NO;
        return;
    }
    bool has_counterexample = finding_has_pair(finding);
    bool fills = has_counterexample && may_read_uninitialised_local(&finding->verdict);
    JudgeOptions strict = {EFFORT_DECIDE, .solver_seconds = options.solver_seconds, .no_undef_inputs = true,
                           .hint = finding, .timeout = options.timeout};
    size_t attempts = undef_is_in_case(source, finding->release) ? COUNT_OF(replacements) : 1;
    for (size_t i = 0; finding->needs_undef != ANSWER_NO && i < attempts; i++) {
        Subject subject = {.ir = without_undef(source, replacements[i], fills, finding->release, arena)};
        Finding attempt = triage_examine(triage, subject, finding->pipeline, strict, arena);
        bool is_alike = finding_is_alike(finding, &attempt);
        if (is_alike && !undef_is_in_finding(&attempt)) {
            *finding = attempt;
            finding->needs_undef = ANSWER_NO;
        } else if (has_counterexample) { /* if it is alike, it still reads undef from somewhere */
            finding->needs_undef =
                is_alike ? ANSWER_UNDECIDED : answer_after(finding->needs_undef, attempt.verdict.kind);
        }
    }
}

Answer undef_is_needed_by_pair(Oracle *oracle, const Verdict *verdict, OracleOptions options, Arena *arena) {
    if (is_free_of_undef(verdict))
        return ANSWER_NO;
    const IrCase *sides[SIDES] = {verdict->pair->given[SOURCE], verdict->pair->given[TARGET]};
    bool mentions = undef_is_in_case(sides[SOURCE], options.release);
    if (may_read_uninitialised_local(verdict)) /* what the target made of that read cannot be undone */
        return mentions ? ANSWER_UNDECIDED : ANSWER_YES;
    for (Side side = SOURCE; mentions && side < SIDES; side++)
        sides[side] =
            without_undef(sides[side], (IrLane){.state = LANE_POISON}, false, options.release, arena);
    options.no_undef_inputs = true;
    return answer_after(ANSWER_YES, oracle_check(oracle, sides[SOURCE], sides[TARGET], &options, arena).kind);
}
