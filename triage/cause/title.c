/* A cause in one line: the part of LLVM, the function, and what it does wrong. */
#include "compiler/trace/names.h"
#include "triage/cause/cause.h"
#include "triage/cause/mechanism.h"
#include "triage/pattern.h"

enum { LONGEST_TITLE = 124 };

/* What stands in the target for the source's result, if both are one block; else NULL. */
static const char *folded_result(const Finding *step, size_t longest, Arena *arena) {
    const IrFunction *source = ir_entry(step->subject.ir);
    const IrFunction *target = ir_entry(step->result.target);
    const IrValue *before = ir_terminator(source, 0);
    const IrValue *after = ir_terminator(target, 0);
    if (before->op != OP_RET || after->op != OP_RET || !before->operand_count ||
        before->operands[0] != pattern_root(source))
        return NULL;
    const char *result = pattern_of_value(target, after->operands[0], longest, arena);
    return strcmp(result, "C") == 0 ? "a constant" : result;
}

static bool has_vectors(const IrFunction *function) {
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_is_vector(ir_value(function, ref)->type))
            return true;
    return false;
}

/* The code that is rewritten, in so many characters if it can be; or NULL. */
static const char *code_in_words(const Cause *cause, size_t longest, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const char *pattern = cause->needs.odd_width ? pattern_with_types(step->subject.ir, arena)
                                                 : pattern_of_case(step->subject.ir, longest, arena);
    bool has_phi = pattern && !step->verdict.pair->has_loops && ir_contains(step->subject.ir, OP_PHI);
    return has_phi && !string_starts_with(pattern, "a ") ? string_format(arena, "%s with a phi", pattern)
                                                         : pattern;
}

/* "fold of X to Y", or "rewrite of a loop". */
static const char *rewrite_in_words(const Cause *cause, size_t longest, bool names_result, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const char *code = code_in_words(cause, longest, arena);
    if (!code)
        return "rewrite";
    if (cause_rebuilding(cause) == REBUILDS_LANES && has_vectors(ir_entry(step->result.target)))
        return string_format(arena, "vector code for %s", code);
    if (ir_entry(step->subject.ir)->blocks.count > 1)
        return string_format(arena, "rewrite of %s", code);
    const char *result = names_result && !cause->needs.odd_width ? folded_result(step, longest, arena) : NULL;
    return result && strcmp(result, code) != 0 ? string_format(arena, "fold of %s to %s", code, result)
                                               : string_format(arena, "fold of %s", code);
}

/* That poison must go in for poison to come out goes without saying, and a width is told with the types. */
static const char *need_in_title(const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    if (step->needs_undef == ANSWER_YES)
        return " when an operand is undef";
    if (!cause->needs.unusual || cause->needs.odd_width || cause->needs.poison)
        return cause->needs.poison && !finding_gives_poison(step) ? " when an operand is poison" : "";
    return string_format(arena, ", given %s", cause->needs.unusual);
}

/* For a rewrite of no well-known kind. It is the most detailed that fits. */
static const char *wrong_rewrite_in_words(const Cause *cause, const char *harm, size_t room, Arena *arena) {
    static const struct {
        size_t longest;
        bool names_result;
    } details[] = {
        {PATTERN_USUAL_LENGTH, true}, {PATTERN_USUAL_LENGTH, false}, {PATTERN_USUAL_LENGTH * 3 / 4, false}};
    harm = strcmp(harm, harm_of_wrong_value) == 0 ? "" : string_format(arena, " %s", harm);
    const char *words = NULL;
    for (size_t i = 0; i < COUNT_OF(details) && (!words || strlen(words) > room); i++)
        words = string_format(arena, "Wrong %s%s%s",
                              rewrite_in_words(cause, details[i].longest, details[i].names_result, arena),
                              harm, need_in_title(cause, arena));
    return words;
}

/* The mechanism leads. The code follows only if it can be shown whole, since a part of it would mislead. */
static const char *mechanism_with_code(const Cause *cause, const char *function, const char *mechanism,
                                       size_t room, Arena *arena) {
    const Finding *step = &cause->step.finding;
    bool is_one_block = ir_entry(step->subject.ir)->blocks.count == 1;
    for (size_t i = 1; i < step->subject.ir->functions.count; i++)
        is_one_block &= !step->subject.ir->functions.items[i]->blocks.count;
    const char *subject = is_one_block ? "Fold" : "Rewrite";
    subject = step->verdict.pair->has_loops ? "Loop rewrite" : subject;
    subject = cause_rebuilding(cause) == REBUILDS_LANES ? "Vectorization" : subject;
    const char *words = string_format(
        arena, "%s %s%s", function ? cause_short_name(function) : subject, mechanism,
        step->needs_undef == ANSWER_YES && !strstr(mechanism, " undef") ? " when an operand is undef" : "");
    const char *code = is_one_block ? pattern_of_case(step->subject.ir, SIZE_MAX, arena) : NULL;
    return code && strlen(words) + strlen(code) < room ? string_format(arena, "%s: %s", words, code) : words;
}

static const char *unqualified(const char *function) {
    return strrchr(function, ':') ? strrchr(function, ':') + 1 : function;
}

const char *cause_short_name(const char *function) {
    const char *last = unqualified(function);
    return !string_starts_with(last, "run") && *last && strpbrk(last + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
               ? last
               : function;
}

bool cause_is_generic(const char *function) {
    return symbol_is(&(Symbol){.name = unqualified(function)}, NAMES_ON_THE_WAY, NULL);
}

static bool adds_promise(const Cause *cause) {
    return cause->repair.kind && string_starts_with(cause->repair.mistake, "puts");
}

/* Of a pass that makes many changes, the last need not be the wrong one. */
const char *cause_last_changer(const Cause *cause) {
    const char *function = cause->fault.location.place.function;
    const Finding *step = &cause->step.finding;
    bool is_telling = cause->step.limit || adds_promise(cause) || step->kind == FAILURE_HANG;
    return function && is_telling && step->pipeline->tool->writes_ir && !cause_rebuilding(cause) &&
                   !cause_is_generic(function)
               ? function
               : NULL;
}

bool cause_points_at_fault(const Cause *cause) {
    const SourcePlace *place = cause_confirmed_place(cause);
    const Location *last = &cause->fault.location;
    if (!place || !cause->diagnosis.is_narrow || cause_is_only_set_off_by(cause, place))
        return false;
    /* llc runs some of opt's passes too, and code that comes later can only hide what one has done. */
    const char *guilty = cause->step.machine_pass;
    if (guilty && pass_named(guilty) && !(place->file && strcasestr(place->file, guilty)))
        return false;
    const SharedCode *shared = cause_shared_code_in(place->file);
    bool is_of_pass = cause->step.finding.pipeline->tool->writes_ir;
    if (last->place.function && strcmp(last->place.function, place->function) == 0)
        return !cause_is_generic(place->function) || strcmp(unqualified(place->function), "run") == 0;
    if (cause_is_generic(place->function))
        return false;
    const Analysis *analysis = &cause->fault.analysis;
    bool is_shown_wrong =
        analysis->is_wrong_alone && shared && shared == cause_shared_code_in(analysis->file);
    if (adds_promise(cause) && is_of_pass) /* whatever only leads to the code that writes it is innocent */
        return is_shown_wrong;
    /* An analysis may give a true answer that is misused, and a pass asks a back end only for costs. */
    bool may_be_misused = repair_drops_promise(&cause->repair) ||
                          !string_in_list(cause->signature.pass, "instcombine instsimplify value-tracking");
    if (shared && is_of_pass)
        return is_shown_wrong || (!strstr(shared->tag, "DAG") &&
                                  !(may_be_misused && strcmp(shared->tag, "ValueTracking") == 0));
    if (cause_rebuilding(cause)) /* the function that wrote the wrong code has only followed a plan */
        return cause->diagnosis.suspects.items[0].role == SUSPECT_FOLD;
    /* Many stages of a back end can steer wrong code past the faulty one, so a cure alone says little. */
    if (!is_of_pass && !last->place.function && cause->step.finding.kind == FAILURE_MISCOMPILE)
        return false;
    bool is_in_same_file = place->file && last->place.file && strcmp(place->file, last->place.file) == 0;
    return !is_of_pass || !last->place.function || is_in_same_file ||
           strings_contain(last->callers, place->function);
}

/* "Crash on X: SIGSEGV in f" becomes "Crash in g on X", where g is the frame in which LLVM crashes. */
static const char *failure_in(const char *function, bool is_frame, const char *symptom, Arena *arena) {
    const char *signal = strstr(symptom, ": SIG");
    if (!signal || !is_frame || !string_starts_with(symptom, "Crash"))
        return string_format(arena, "%s: %s", cause_short_name(function), symptom);
    const char *rest = symptom + strlen("Crash");
    return string_format(arena, "Crash in %s%.*s", cause_short_name(function), (int)(signal - rest), rest);
}

/* A title names a function as the place only if LLVM crashes in it, or its cure points at the fault. */
const char *cause_title(const Cause *cause, const char *pass, const char *symptom, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const SourcePlace *place = cause_confirmed_place(cause);
    const Analysis *analysis = &cause->fault.analysis;
    bool is_at_fault = cause_points_at_fault(cause);
    const SharedCode *shared = is_at_fault ? cause_shared_code_in(place->file) : NULL;
    const char *tag = shared ? shared->tag : step->pipeline->tool->tag(step->pipeline, pass, arena);
    const char *function = is_at_fault ? place->function : cause->step.machine_pass;
    const char *frame =
        step->kind == FAILURE_CRASH && strstr(symptom, ": SIG") ? cause->fault.location.place.function : NULL;
    if (!finding_has_pair(step) && (frame || function))
        return string_format(arena, "[%s] %s", tag,
                             failure_in(frame ? frame : function, frame, symptom, arena));
    if (!finding_has_pair(step))
        return string_format(arena, "[%s] %s", tag, symptom);
    if (function && analysis->is_wrong_alone && strcmp(analysis->function, function) == 0)
        return string_format(arena, "[%s] %s gets %s wrong", tag, cause_short_name(function),
                             analysis->claim);
    const char *mechanism = mechanism_in_words(cause, arena);
    /* Only the function that changed the code is said to have done something to it. */
    const char *changer = cause->fault.location.place.function;
    const char *actor = function && changer && strcmp(function, changer) == 0 ? function : NULL;
    if (!function && repair_drops_promise(&cause->repair))
        actor = cause_last_changer(cause);
    const char *lead = string_format(arena, "[%s] %s%s", tag,
                                     function && !(mechanism && actor) ? cause_short_name(function) : "",
                                     function && !(mechanism && actor) ? ": " : "");
    size_t room = strlen(lead) < LONGEST_TITLE ? LONGEST_TITLE - strlen(lead) : 0;
    return string_format(arena, "%s%s", lead,
                         mechanism ? mechanism_with_code(cause, actor, mechanism, room, arena)
                                   : wrong_rewrite_in_words(cause, symptom, room, arena));
}
