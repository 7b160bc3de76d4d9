/* The judge of the compiler's own failures: it crashes, hangs, or writes IR that its verifier rejects. */
#include "base/clock.h"
#include "compiler/pipeline/llc.h"
#include "compiler/run/batch.h"
#include "triage/judge.h"
#include "triage/pattern.h"

#include <ctype.h>
#include <math.h>

enum { LOG_LINES = 20, TITLE_DETAIL = 120 };

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)triage, (void)options, (void)arena;
    switch (finding->result.status) {
    case OPT_CRASHED:
        return FAILURE_CRASH;
    case OPT_HUNG:
        return FAILURE_HANG;
    case OPT_INVALID:
        return FAILURE_INVALID;
    default:
        return FAILURE_NONE;
    }
}

/* The detail, less what varies between the cases of one bug. */
static const char *symptom_of(const Finding *finding) {
    /* The verifier blames whatever uses such a value. With assertions, LLVM would stop at one place. */
    static const char *const of_users[] = {"Both operands to ",
                                           "Function return type does not match",
                                           "Invalid shufflevector operands",
                                           "Invalid operands for select",
                                           "Call parameter type does not match",
                                           "PHI node operands are not the same type"};
    for (size_t i = 0; finding->kind == FAILURE_INVALID && i < COUNT_OF(of_users); i++)
        if (string_starts_with(finding->result.detail, of_users[i]))
            return "a value is replaced by one of another type";
    return finding->result.detail;
}

/* What calls a pass is the pass manager, whose frames depend on how the pipeline is spelled. */
static size_t length_within_pass(const char *symptom) {
    const char *run = strstr(symptom, "Pass::run, from ");
    return run ? (size_t)(run - symptom) + strlen("Pass::run") : strlen(symptom);
}

static bool same_failure(const Finding *one, const Finding *other) {
    size_t length = length_within_pass(symptom_of(one));
    return length == length_within_pass(symptom_of(other)) &&
           strncmp(symptom_of(one), symptom_of(other), length) == 0;
}

static OptResult run_together(const Triage *triage, const Pipeline *pipeline, Subjects batch,
                              OptTimeout timeout, Arena *scratch) {
    IrCases cases = {0};
    for (size_t i = 0; i < batch.count; i++)
        VEC_PUSH(scratch, &cases, batch.items[i].ir);
    Text module = batch_print(cases, triage->rules.release, scratch);
    return triage_run(triage, (Subject){.module = text_string(&module)}, pipeline, timeout, scratch);
}

/* If so, the cases ahead of a batch's suspect have had their whole run. The verifier comes only after all of
 * them. */
static bool finishes_each_in_turn(const Finding *like) {
    return like->kind != FAILURE_INVALID && pipeline_is_single(like->pipeline);
}

/* One crash takes its whole batch with it. So the first candidate goes alone, the rest go in batches while
 * those run to the end, and a batch that does not is cut at its suspect, or else halved. */
static size_t first_alike(const Trial *trial, Subjects candidates, Arena *scratch) {
    if (!candidates.items[0].ir || trial->options.one_at_a_time)
        return trial_in_groups(trial, candidates, scratch);
    size_t fatal_end = 0;
    for (size_t start = 0, size = 1; start < candidates.count && clock_now() < trial->deadline;) {
        Subjects batch =
            trial_batch_from(candidates, start, start < fatal_end ? (fatal_end - start + 1) / 2 : size);
        OptResult result =
            batch.count > 1
                ? run_together(trial->triage, trial->like->pipeline, batch,
                               trial->options.timeout == TIMEOUT_FULL ? TIMEOUT_FULL : TIMEOUT_BATCH, scratch)
                : (OptResult){0};
        if (result.status != OPT_DONE) {
            bool has_suspect = result.suspect && result.suspect <= batch.count;
            fatal_end = start + (has_suspect ? result.suspect : batch.count);
            start = has_suspect && finishes_each_in_turn(trial->like) ? fatal_end - 1 : start;
            continue;
        }
        if (batch.count == 1 && trial_in_groups(trial, batch, scratch) == 0)
            return start;
        start += batch.count;
        size = SIZE_MAX;
    }
    return candidates.count;
}

/* A failure may depend on names, or on what else is in the module. A batch of two copies shows that. */
static bool plan_round(const Triage *triage, const Finding *best, unsigned round, JudgeOptions *options) {
    if (round)
        return false;
    Arena scratch = {0};
    Subject twice[] = {best->subject, best->subject};
    options->effort = EFFORT_QUICK;
    options->one_at_a_time =
        options->one_at_a_time ||
        run_together(triage, best->pipeline, (Subjects){twice, 2, 2}, options->timeout, &scratch).status ==
            OPT_DONE;
    arena_free(&scratch);
    return true;
}

/* NULL if there is nothing to say. */
static const char *trigger_of(const Finding *finding, Arena *arena) {
    const IrCase *source = finding->subject.ir;
    if (!source)
        return finding_has_unreachable_code(finding, arena) ? "unreachable code" : NULL;
    return finding->pipeline->tool->writes_ir ? pattern_of_case(source, PATTERN_USUAL_LENGTH, arena)
                                              : pattern_with_types(source, arena);
}

static const char *title_of(const Finding *finding, Arena *arena) {
    const char *pattern = trigger_of(finding, arena);
    const char *subject =
        pattern ? string_format(arena, " %s %s", finding->kind == FAILURE_INVALID ? "from" : "on", pattern)
                : "";
    if (finding->kind == FAILURE_HANG)
        return string_format(arena, "Hang%s", subject);
    const char *detail = finding->result.detail;
    detail += string_starts_with(detail, "LLVM ERROR: ") ? strlen("LLVM ERROR: ") : 0;
    const char *caller = strstr(detail, ", from ");
    size_t length = caller ? (size_t)(caller - detail) : strlen(detail);
    return string_format(arena, "%s%s: %.*s%s", finding->kind == FAILURE_CRASH ? "Crash" : "Invalid IR",
                         length > TITLE_DETAIL / 2 && !string_starts_with(detail, "SIG") ? "" : subject,
                         length < TITLE_DETAIL ? (int)length : TITLE_DETAIL, detail,
                         length > TITLE_DETAIL ? "..." : "");
}

/* Every crash prints these, and frames without a name say nothing. The arguments are those of our own run,
 * which may differ from the report's. */
static bool is_boilerplate(const char *line) {
    static const char *const marks[] = {
        "PLEASE submit a bug report", "Program arguments:",           "Stack dump without symbol names",
        "llvm::sys::PrintStackTrace", "llvm::sys::RunSignalHandlers", " libc.so"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(line, marks[i]))
            return true;
    if (isdigit((unsigned char)*line) && !line[strspn(line, "0123456789.\t")]) /* the dump broke off */
        return true;
    const char *address = isdigit((unsigned char)*line) ? strstr(line, " 0x") : NULL;
    return address &&
           (!strchr(address + 1, ' ') || strstr(line, "PassManager") || strstr(line, "PassAdaptor"));
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)options;
    static const char *const verbs[] = {[FAILURE_CRASH] = "crashes on",
                                        [FAILURE_HANG] = "hangs on",
                                        [FAILURE_INVALID] = "makes invalid IR of"};
    Description description = {title_of(finding, arena), verbs[finding->kind],
                               .reason = finding->result.detail};
    if (finding->kind == FAILURE_HANG) {
        description.summary =
            string_format(arena, "It does not finish within %g seconds and %d MB.",
                          floor(10 * triage->optimizer->config.seconds) / 10, OPT_MEGABYTES);
        return description;
    }
    if (string_starts_with(finding->result.detail, opt_unreadable_output))
        VEC_PUSH(arena, &description.notes,
                 "The command itself succeeds. Give its output to `opt` again to see the error.");
    if (finding->kind == FAILURE_CRASH && string_starts_with(finding->result.detail, "SIG"))
        description.summary =
            string_format(arena, "It ends with %s.", string_before(arena, finding->result.detail, " ,"));
    StringList lines = string_split(arena, finding->result.log, "\n");
    Text excerpt = {.arena = arena};
    for (size_t i = 0, shown = 0; i < lines.count && shown < LOG_LINES; i++) {
        if (is_boilerplate(lines.items[i]))
            continue;
        text_printf(&excerpt, "%s\n", lines.items[i]);
        shown++;
    }
    bool says_something = excerpt.length && strcmp(text_string(&excerpt), "Stack dump:\n") != 0;
    description.evidence = says_something        ? text_string(&excerpt)
                           : description.summary ? NULL
                                                 : finding->result.detail;
    return description;
}

/* A hang leaves no stack, so it is known by the operations of its case. */
static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    if (finding->kind == FAILURE_HANG)
        return signature_of_rewrite(finding, pass);
    return (Signature){pass, finding->kind, .symptom = string_to_utf8(arena, symptom_of(finding))};
}

const Judge judge_of_compiler = {.decide = decide,
                                 .needs_unreachable_blocks = true,
                                 .same_failure = same_failure,
                                 .first_alike = first_alike,
                                 .plan_round = plan_round,
                                 .explain = explain,
                                 .sign = sign};
