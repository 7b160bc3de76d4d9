/* A function is blamed only for what an experiment has shown. */
#include "report/place.h"

#include "report/prose.h"

static const char *in_words(const SourcePlace *place, Arena *arena) {
    const char *name = markdown_name(place->function, arena);
    if (!place->file)
        return name;
    return string_format(
        arena, "%s (%s)", name,
        markdown_name(place->line ? string_format(arena, "%s:%u", place->file, place->line) : place->file,
                      arena));
}

static void begin_sentence(Text *text) {
    text_add(text, text->length ? " " : "");
}

static void describe_cures(Text *text, const Cause *cause) {
    const Diagnosis *diagnosis = &cause->diagnosis;
    Arena *arena = text->arena;
    const char *doubt = diagnosis->is_narrow
                            ? ", though that may only be a check on the way to the fault"
                            : ", but it changes much else too, so the fault may lie further in";
    const Suspect *best = diagnosis->suspects.items;
    text_printf(text, "Forcing one branch %s %s%s avoids the failure%s.",
                best->place.line ? "in" : "in or inlined into",
                best->role == SUSPECT_ANALYSIS ? "the analysis " : "", in_words(&best->place, arena),
                cause_points_at_fault(cause) ? ", so that is the likely place" : doubt);
    StringList others = {0};
    for (const Suspect *other = best + 1; other < best + diagnosis->suspects.count; other++)
        if (other->role < SUSPECT_LAST_CHANGE && !cause_is_generic(other->place.function))
            VEC_PUSH(arena, &others,
                     string_format(arena, "%s%s", other->role == SUSPECT_ANALYSIS ? "the analysis " : "",
                                   markdown_name(other->place.function, arena)));
    if (others.count)
        text_printf(text, " Branches in %s avoid it too.", string_listed(arena, others));
    const Suspect *last = best + diagnosis->suspects.count - 1;
    if (last->role == SUSPECT_CALLEE)
        text_printf(text, " In %s, such a branch tests what %s has answered.",
                    markdown_name(best->place.function, arena), markdown_name(last->place.function, arena));
}

static void describe_trace(Text *text, const Bug *bug) {
    static const char *const leads[] = {[FAILURE_MISCOMPILE] = "The code was last changed by",
                                        [FAILURE_CRASH] = "It crashes in",
                                        [FAILURE_HANG] = "It keeps running in",
                                        [FAILURE_INVALID] = "The invalid instruction was last changed by"};
    const Location *location = &bug->cause.fault.location;
    const Analysis *analysis = &bug->cause.fault.analysis;
    const SourcePlace *confirmed = cause_confirmed_place(&bug->cause);
    Arena *arena = text->arena;
    if (!cause_points_at_fault(&bug->cause) || strcmp(confirmed->function, location->place.function) != 0 ||
        bug->finding.kind == FAILURE_CRASH) {
        bool is_message =
            bug->finding.kind == FAILURE_CRASH && !string_starts_with(bug->finding.result.detail, "SIG");
        begin_sentence(text);
        text_printf(text, "%s %s", is_message ? "It crashes in or below" : leads[bug->finding.kind],
                    in_words(&location->place, arena));
        if (location->callers.count)
            text_printf(text, ", called from %s", markdown_name(location->callers.items[0], arena));
        text_add(text, ".");
    }
    if (!bug->finding.pipeline->tool->writes_ir)
        text_printf(text, " `%s` stops after the first fold that leads to wrong code.",
                    bug->cause.step.limit);
    if (analysis->is_wrong_alone)
        text_printf(text, " %s gets %s wrong%s, even when it is asked alone.",
                    in_words(&(SourcePlace){analysis->function, .file = analysis->file}, arena),
                    analysis->claim, bug->finding.needs_undef == ANSWER_YES ? " for undef" : "");
}

/* `traced` gets what the trace has shown. */
static void describe_place(Text *text, Text *traced, const Bug *bug) {
    const Cause *cause = &bug->cause;
    bool was_traced = cause->fault.location.place.function;
    if (cause_confirmed_place(cause)) {
        describe_cures(text, cause);
    } else {
        text_add(text, "The function that needs the fix is not known: ");
        markdown_add_prose(text, was_traced ? cause->diagnosis.why_none : cause->fault.why_unknown);
        text_add(text, ".");
    }
    if (was_traced)
        describe_trace(traced, bug);
}

const char *place_describe(Text *text, const Bug *bug) {
    const Cause *cause = &bug->cause;
    Text aside = {.arena = text->arena};
    bool is_aside = cause_confirmed_place(cause) && !cause_points_at_fault(cause) &&
                    bug->finding.kind != FAILURE_CRASH && !cause->fault.analysis.is_wrong_alone &&
                    !opt_loads_plugin(&bug->optimizer->config);
    bool shows_trace = !is_aside || cause_last_changer(cause);
    describe_place(is_aside ? &aside : text, shows_trace ? text : &aside, bug);
    if (!cause->fault.location.place.function && cause->step.machine_pass && cause_confirmed_place(cause)) {
        begin_sentence(text);
        text_printf(text, "The code is first wrong after the pass %s, where `%s` stops.",
                    markdown_name(cause->step.machine_pass, text->arena), cause->step.limit);
    }
    if (strcmp(cause->signature.pass, bug->pass) != 0) {
        begin_sentence(text);
        text_printf(text, "`-passes=%s` gets it wrong too%s.", cause->signature.pass,
                    cause_points_at_fault(cause)
                        ? ""
                        : string_format(text->arena, ", so the fault is most likely in %s",
                                        signature_shared_code(cause->signature.pass)));
    }
    if (cause->step.earlier_failure) {
        begin_sentence(text);
        text_printf(
            text, "The IR is broken before the pass ends: stopped by `%s`, it crashes or fails the verifier.",
            cause->step.earlier_failure);
    }
    if (bug->has_slid) {
        begin_sentence(text);
        text_add(
            text,
            "The file that this was reduced from may have another bug too, or instead: what cures one of the two does not cure the other.");
    }
    return is_aside ? text_string(&aside) : NULL;
}
