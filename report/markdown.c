/* The report, in the manner of LLVM's tracker. It is a draft: a person files it. */
#include "report/bug.h"

#include "ir/print.h"

#include <ctype.h>
#include <inttypes.h>

enum { LOG_LINES = 30, TITLE_DETAIL = 120 };

/* The name that the tracker knows a pass by. */
static const char *tag_of(const char *pass, Arena *arena) {
    static const char *const tags[][2] = {
        {"instcombine", "InstCombine"},
        {"instsimplify", "InstSimplify"},
        {"aggressive-instcombine", "AggressiveInstCombine"},
        {"correlated-propagation", "CVP"},
        {"simplifycfg", "SimplifyCFG"},
        {"early-cse", "EarlyCSE"},
        {"newgvn", "NewGVN"},
        {"slp-vectorizer", "SLP"},
        {"memcpyopt", "MemCpyOpt"},
        {"indvars", "IndVars"},
        {"loop-vectorize", "LV"},
        {"float2int", "Float2Int"},
        {"inline", "Inliner"},
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(pass, tags[i][0]) == 0)
            return tags[i][1];
    bool initials = string_in_list(pass, "gvn sccp ipsccp sroa dse bdce adce licm");
    Text tag = {.arena = arena};
    for (const char *at = pass; *at; at++)
        if (*at != '-')
            text_add_char(&tag,
                          initials || at == pass || at[-1] == '-' ? (char)toupper((unsigned char)*at) : *at);
    return text_string(&tag);
}

const char *bug_title(const Bug *bug, Arena *arena) {
    static const char *const consequences[] = {[REASON_UB] = "introduces undefined behavior",
                                               [REASON_POISON] = "introduces poison",
                                               [REASON_UNDEF] = "introduces undef",
                                               [REASON_VALUE] = "changes the result",
                                               [REASON_MEMORY] = "changes a side effect"};
    const Finding *finding = &bug->finding;
    const char *tag = tag_of(bug->pass, arena);
    const char *subject = finding->source ? triage_describe(finding->source, arena) : "a reduced module";
    if (finding->source && finding->kind == FAILURE_MISCOMPILE)
        return string_format(arena, "[%s] Wrong fold of %s%s %s", tag,
                             ir_is_vector(ir_entry(finding->source)->result) ? "vector " : "", subject,
                             consequences[finding->verdict.witness.mismatch.reason]);
    if (finding->kind == FAILURE_HANG)
        return string_format(arena, "[%s] Hang on %s", tag, subject);
    const char *detail = finding->result.detail;
    const char *caller = strstr(detail, ", from ");
    size_t length = caller ? (size_t)(caller - detail) : strlen(detail);
    return string_to_utf8(arena,
                          string_format(arena, "[%s] %s %s: %.*s%s", tag,
                                        finding->kind == FAILURE_CRASH ? "Crash on" : "Invalid IR from",
                                        subject, length < TITLE_DETAIL ? (int)length : TITLE_DETAIL, detail,
                                        length > TITLE_DETAIL ? "..." : ""));
}

/* The fence is longer than any run of backticks inside, so the text stays text. */
static void add_code(Text *text, const char *language, const char *code) {
    size_t longest = 2;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    char *fence = memset(arena_alloc(text->arena, longest + 2, 1), '`', longest + 1);
    text_printf(text, "%s%s\n%s%s%s\n\n", fence, language, code, string_ends_with(code, "\n") ? "" : "\n",
                fence);
}

/* Markdown must not take any of it for markup, or for a person's name. */
static void add_prose(Text *text, const char *prose) {
    for (; *prose; prose++)
        text_printf(text, strchr("<*_\\&@`", *prose) || string_starts_with(prose, "](") ? "\\%c" : "%c",
                    *prose);
}

static void add_releases(Text *text, Sightings releases) {
    static const char *const labels[] = {[PRESENCE_AFFECTED] = "Affected",
                                         [PRESENCE_UNAFFECTED] = "Not affected",
                                         [PRESENCE_UNKNOWN] = "Undecided",
                                         [PRESENCE_UNSUPPORTED] = "Cannot run it"};
    for (Presence presence = 0; presence < COUNT_OF(labels); presence++) {
        size_t listed = 0;
        for (size_t i = 0; i < releases.count; i++) {
            if (releases.items[i].presence != presence)
                continue;
            if (!listed++)
                text_printf(text, "- %s: ", labels[presence]);
            text_printf(text, "%s%s", listed > 1 ? ", " : "", releases.items[i].version);
        }
        text_add(text, listed ? "\n" : "");
    }
}

static void add_command(Text *text, const Bug *bug) {
    StringList words = optimizer_command(bug->optimizer, bug->finding.pipeline, text->arena);
    Text command = {.arena = text->arena};
    for (size_t i = 0; i < words.count; i++) {
        text_add_shell_word(&command, words.items[i]);
        text_add_char(&command, ' ');
    }
    text_add(&command, "reduced.ll");
    add_code(text, "sh", text_string(&command));
}

static void add_miscompilation(Text *text, const Bug *bug) {
    const Finding *finding = &bug->finding;
    text_add(text, "Here is the function before (`@src`) and after (`@tgt`), as Alive2 takes them:\n\n");
    add_code(text, "llvm",
             ir_print_pair(finding->source, finding->result.target, bug->optimizer->release, text->arena));
    add_prose(text, bug->explanation.sentence);
    text_add(text, "\n\n");
    Text trace = {.arena = text->arena};
    explanation_print(&bug->explanation, &trace);
    add_code(text, "text", text_string(&trace));
    if (string_starts_with(bug->signature, "instsimplify:") && strcmp(bug->pass, "instsimplify") != 0)
        text_add(
            text,
            "`-passes=instsimplify` gets it wrong too, so the fault is most likely in InstructionSimplify.\n\n");
    if (triage_has_old_mask(finding->source, bug->optimizer->release))
        text_add(
            text,
            "An undefined lane of a shuffle's mask gives `undef` in this release. From LLVM 17 on it gives `poison`, so the same output may be right there, and `test.ll` does not apply.\n\n");
    if (finding->needs_undef == ANSWER_YES)
        text_add(
            text,
            "This needs `undef`: it was tried without, and does not show. LLVM is moving away from `undef`, and gives such bugs low priority.\n\n");
    else
        text_add(text, finding->needs_undef == ANSWER_NO
                           ? "This does not need `undef`.\n\n"
                           : "Whether this needs `undef` could not be decided.\n\n");
}

static void add_log(Text *text, const Bug *bug) {
    StringList lines = string_split(text->arena, bug->finding.result.log, "\n");
    Text excerpt = {.arena = text->arena};
    for (size_t i = 0; i < lines.count && i < LOG_LINES; i++)
        text_printf(&excerpt, "%s\n", lines.items[i]);
    if (bug->finding.kind == FAILURE_HANG)
        text_printf(text, "It does not finish within %g seconds and %d MB.\n\n",
                    bug->optimizer->config.seconds, OPT_MEGABYTES);
    else
        add_code(text, "text", excerpt.length ? text_string(&excerpt) : bug->finding.result.detail);
}

const char *bug_report(const Bug *bug, Arena *arena) {
    static const char *const verbs[] = {[FAILURE_MISCOMPILE] = "miscompiles",
                                        [FAILURE_CRASH] = "crashes on",
                                        [FAILURE_HANG] = "hangs on",
                                        [FAILURE_INVALID] = "makes invalid IR of"};
    Text text = {.arena = arena};
    text_add(&text, "# ");
    add_prose(&text, bug->title);
    text_printf(&text, "\n\nLLVM %s %s this file, `reduced.ll`:\n\n", bug->optimizer->version,
                verbs[bug->finding.kind]);
    add_code(&text, "llvm", strchr(bug->reduced, '\n') + 1);
    add_command(&text, bug);
    if (bug->finding.kind == FAILURE_MISCOMPILE)
        add_miscompilation(&text, bug);
    else
        add_log(&text, bug);
    text_add(&text, "Of the releases that were tried:\n\n");
    add_releases(&text, bug->releases);
    text_add_char(&text, '\n');
    if (bug->from_seed)
        text_printf(&text, "Found by fuzzing with %s %s (seed %" PRIu64 ", case %" PRIu64 ").\n", bug->tool,
                    UBHUNT_VERSION, bug->seed, bug->case_number);
    else
        text_printf(&text, "Reduced with %s %s.\n", bug->tool, UBHUNT_VERSION);
    return string_to_utf8(arena, text_string(&text));
}
