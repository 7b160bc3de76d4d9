/* A cause in one line: the part of LLVM, the function, and what it does wrong. */
#include "compiler/pipeline/llc.h"
#include "ir/cfg.h"
#include "ir/print.h"
#include "triage/cause/cause.h"

/* "a constant", "poison", or "add"; NULL if the target does not simply return a value. */
static const char *result_in_words(const Finding *step) {
    const IrFunction *target = ir_entry(step->result.target);
    const IrValue *last = ir_terminator(target, 0);
    if (target->blocks.count > 1 || last->op != OP_RET || !last->operand_count)
        return NULL;
    const IrValue *result = ir_operand(target, last, 0);
    if (result->op != OP_CONSTANT)
        return result->op == OP_ARGUMENT ? "an operand" : ir_op_short_name(result->op);
    return ir_has_lane(result, LANE_POISON) ? "poison" : "a constant";
}

static const char *mistake_in_words(const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const char *need = cause->needs.unusual ? string_format(arena, ", given %s", cause->needs.unusual) : "";
    const Analysis *analysis = &cause->fault.analysis;
    if (analysis->is_wrong_alone && strcmp(analysis->function, cause_confirmed_place(cause)->function) == 0)
        return string_format(arena, "gets %s wrong%s", cause->fault.analysis.claim, need);
    if (cause->repair.kind)
        return cause->repair.mistake;
    const char *result = result_in_words(step);
    const char *operations = operations_in_words(step->subject.ir, arena);
    if (!*need && cause->needs.flags)
        need = string_format(arena, ", given %s", ir_flags_in_words(cause->needs.flags, arena));
    return result && !string_starts_with(operations, result)
               ? string_format(arena, "wrongly folds %s to %s%s", operations, result, need)
               : string_format(arena, "miscompiles %s%s", operations, need);
}

/* "mul and add": the first few operations that do more than move values about. */
static const char *computations_in_words(const IrCase *source, Arena *arena) {
    enum { MOST = 3 };
    const IrFunction *function = ir_entry(source);
    StringList names = {0};
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++)
        if (ir_ops[value->op].shape <= SHAPE_REDUCE && ir_is_instruction(value) && names.count < MOST &&
            !strings_contain(names, ir_op_short_name(value->op)))
            VEC_PUSH(arena, &names, ir_op_short_name(value->op));
    return names.count ? string_listed(arena, names) : operations_in_words(source, arena);
}

static bool is_counter(const IrFunction *function, const IrValue *next) {
    const IrValue *step = next->op == OP_ADD || next->op == OP_SUB ? ir_operand(function, next, 1) : NULL;
    return step && step->op == OP_CONSTANT && step->lanes->state == LANE_DEFINED;
}

/* Those that feed the phis of loops, apart from counters. */
static OpSet carried_operations(const IrFunction *function, Arena *arena) {
    IrCfg cfg = ir_cfg(function, arena);
    const IrPlace *places = ir_places(function, arena);
    OpSet carried = {0};
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *phi = ir_value(function, ref);
        for (unsigned i = 0; phi->op == OP_PHI && i < phi->operand_count; i++) {
            const IrValue *next = ir_operand(function, phi, i);
            if (cfg.position[phi->links[i]] >= cfg.position[places[ref].block] && ir_is_instruction(next) &&
                !is_counter(function, next))
                op_set_add(&carried, operation_family(next->op));
        }
    }
    return carried;
}

/* The function that wrote the wrong code has only followed a plan, so it is not named. */
static const char *title_of_rebuilding(const Cause *cause, Arena *arena) {
    const IrCase *source = cause->step.finding.subject.ir;
    OpSet carried = carried_operations(ir_entry(source), arena);
    StringList names = op_set_names(&carried, arena);
    Text title = {.arena = arena};
    if (cause_rebuilding(cause) == REBUILDS_LANES)
        text_printf(&title, "Wrong vector code for %s", computations_in_words(source, arena));
    else if (names.count)
        text_printf(&title, "Wrong code for a loop whose phi is fed by %s", string_listed(arena, names));
    else
        text_printf(&title, "Wrong code for a loop with %s", computations_in_words(source, arena));
    if (cause->repair.kind == REPAIR_DROP_FLAG || cause->repair.kind == REPAIR_DROP_ATTRIBUTE)
        text_printf(&title, ": it %s", cause->repair.mistake);
    else if (cause->needs.unusual || cause->needs.poison)
        text_printf(&title, ", given %s", cause->needs.unusual ? cause->needs.unusual : "poison");
    return text_string(&title);
}

const char *cause_short_name(const char *function) {
    const char *last = strrchr(function, ':');
    bool is_telling =
        last && !string_starts_with(last + 1, "run") && strpbrk(last + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return is_telling ? last + 1 : function;
}

/* A title names a function only if a cure lies in it, or LLVM crashes in it. */
const char *cause_title(const Cause *cause, const char *pass, const char *symptom, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const SourcePlace *place = cause_confirmed_place(cause);
    const SharedCode *shared = place ? cause_shared_code_in(place->file) : NULL;
    const char *tag = shared ? shared->tag : step->pipeline->tool->tag(step->pipeline, pass, arena);
    const char *function = place ? place->function : cause->step.machine_pass;
    if (step->kind == FAILURE_CRASH && cause->fault.location.place.function)
        function = cause->fault.location.place.function;
    if (cause_rebuilding(cause) && !shared && cause->fault.location.place.function)
        return string_format(arena, "[%s] %s", tag, title_of_rebuilding(cause, arena));
    if (!function)
        return string_format(arena, "[%s] %s", tag, symptom);
    if (!finding_has_pair(step))
        return string_format(arena, "[%s] %s: %s", tag, cause_short_name(function), symptom);
    return string_format(arena, "[%s] %s %s", tag, cause_short_name(function),
                         mistake_in_words(cause, arena));
}
