/* The report, in the manner of LLVM's tracker. It is a draft: a person files it. One that would be too long
 * is written again with less detail. */
#include "report/bug.h"

#include "base/json.h"
#include "compiler/pipeline/passes.h"
#include "compiler/run/executable.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "oracle/native/execute.h"
#include "report/place.h"
#include "report/prose.h"

enum { LONGEST_LINKED_FILE = 4000 };

static const char filed_lead[] = "This bug has been filed: ";

/* How many lines each part may have. A part that has none is left to its own file. */
typedef struct {
    size_t file, pair, steps, extras;
} Detail;

static const Detail details[] = {
    {150, 150, 30, 60}, {150, 150, 12, 30}, {150, 150, 6, 12}, {150, 0, 12, 12},
    {100, 0, 12, 0},    {60, 0, 6, 0},      {30, 0, 0, 0},
};

static bool fits(const char *code, size_t lines) {
    return markdown_count_lines(code) <= lines;
}

static const char *file_without_run_line(const Bug *bug) {
    return strchr(bug->reduced, '\n') + 1;
}

/* The bug is then not LLVM's own, or not of any release. */
static bool is_private(const Bug *bug) {
    return bug->baseline || opt_loads_plugin(&bug->optimizer->config);
}

static bool is_of_back_end(const Bug *bug) {
    return !bug->finding.pipeline->tool->writes_ir;
}

/* Without the first so many. */
static const char *arguments_of(const Bug *bug, size_t skipped, Arena *arena) {
    StringList words = optimizer_arguments(bug->optimizer, bug->finding.pipeline, arena);
    Text arguments = {.arena = arena};
    for (size_t i = skipped; i < words.count; i++) {
        text_add(&arguments, i > skipped ? " " : "");
        text_add_shell_word(&arguments, words.items[i]);
    }
    return text_string(&arguments);
}

/* The reader has a real program where we had a stand-in. */
static const char *command_of(const Bug *bug, Arena *arena) {
    const Optimizer *optimizer = bug->optimizer;
    Text command = {.arena = arena};
    if (optimizer->has_stand_ins)
        text_add(&command, bug->finding.pipeline->tool->name);
    else
        text_add_shell_word(&command, optimizer_program(optimizer, bug->finding.pipeline->tool));
    text_printf(&command, " %s", arguments_of(bug, 0, arena));
    return text_string(&command);
}

/* The definition of the entry alone. */
static const char *definition_in(const char *module, const char *name, Arena *arena) {
    StringList lines = lit_lines_of_function(module, name, arena);
    Text text = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++)
        text_printf(&text, "%s\n", lines.items[i]);
    text_add(&text, lines.count ? "}\n" : "");
    return text_string(&text);
}

/* LLVM writes most floats in hexadecimal. */
static void add_float_values(Text *text, const IrFunction *function, unsigned release) {
    enum { MOST = 6 };
    Arena *arena = text->arena;
    StringList facts = {0};
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++) {
        for (unsigned lane = 0;
             value->op == OP_CONSTANT && value->type.kind == IR_FLOAT && lane < ir_lane_count(value->type);
             lane++) {
            Text written = {.arena = arena};
            ir_print_constant(&written, ir_lane_type(value->type, lane), &value->lanes[lane], release);
            const char *words =
                ir_float_in_words((uint64_t)value->lanes[lane].bits, value->type.width, arena);
            const char *fact =
                string_format(arena, "`%s` is %s", text_string(&written), string_before(arena, words, "("));
            fact = string_ends_with(fact, " ") ? arena_substring(arena, fact, strlen(fact) - 1) : fact;
            if (strstr(text_string(&written), "0x") && !strings_contain(facts, fact) && facts.count < MOST)
                VEC_PUSH(arena, &facts, fact);
        }
    }
    if (facts.count)
        text_printf(text, "Here %s.\n\n", string_listed(arena, facts));
}

static void add_failure(Text *text, const Bug *bug, Detail detail) {
    if (opt_loads_plugin(&bug->optimizer->config))
        text_printf(text, "With the plugin, the pass %s %s this file, `reduced.ll`%s\n\n",
                    markdown_name(bug->pass, text->arena), bug->description.verb,
                    bug->baseline ? ". The baseline does not." : ":");
    else if (bug->baseline)
        text_printf(text, "With the patch, LLVM %s %s this file, `reduced.ll`. The baseline does not.\n\n",
                    bug->optimizer->version, bug->description.verb);
    else
        text_printf(text, "LLVM %s %s this file, `reduced.ll`:\n\n", bug->optimizer->version,
                    bug->description.verb);
    markdown_add_code(text, "llvm", file_without_run_line(bug), detail.file);
    if (bug->finding.subject.ir)
        add_float_values(text, ir_entry(bug->finding.subject.ir), bug->finding.release);
    markdown_add_code(text, "sh",
                      string_format(text->arena, "%s %sreduced.ll", command_of(bug, text->arena),
                                    bug->finding.pipeline->tool->before_input),
                      SIZE_MAX);
}

static void add_assembly(Text *text, const char *name, const char *lead, const char *assembly,
                         size_t most_lines) {
    StringList lines = llc_lines_of_function(assembly, name, text->arena);
    Text code = {.arena = text->arena};
    text_printf(&code, "%s:\n", name);
    for (size_t i = 0; i < lines.count; i++)
        if (!strstr(lines.items[i], ".cfi_") && !strstr(lines.items[i], "%bb.0:"))
            text_printf(&code, "%s%s\n", *lines.items[i] == ' ' ? " " : "", lines.items[i]);
    if (lines.count && fits(text_string(&code), most_lines)) { /* a part of it might lack the fault */
        text_printf(text, "%s:\n\n", lead);
        markdown_add_code(text, "asm", text_string(&code), SIZE_MAX);
    }
}

static void add_code_of_back_end(Text *text, const Bug *bug, size_t most_lines) {
    const char *name = ir_entry(bug->finding.subject.ir)->name;
    const char *assembly = bug->description.assembly;
    if (!bug->description.may_be_of_caller) {
        add_assembly(text, name, "It gives", assembly, most_lines);
        return;
    }
    text_add(
        text,
        "The function only passes a value on, so the fault may be in it or in its caller, which is `main` in `program.ll`.\n\n");
    add_assembly(text, name, "The callee is", assembly, most_lines / 2);
    add_assembly(text, "main", "The caller is", assembly, most_lines / 2);
}

static void add_program(Text *text, const Bug *bug, Detail detail) {
    Arena *arena = text->arena;
    const Execution *execution = bug->description.execution;
    bool counts = execution->outcome == EXECUTION_SPLIT || execution->outcome == EXECUTION_DROPPED;
    const char *prints =
        counts ? "traps each access and prints their count" : "prints that value in hexadecimal";
    const char *what = execution->expected
                           ? string_format(arena, "%s, and must print `%s`", prints, execution->expected)
                       : execution->actual ? string_format(arena, "%s, as `%s`", prints, execution->actual)
                                           : "makes that call";
    bool is_shown = fits(execution->program, detail.extras);
    text_printf(text, "%s`program.ll` %s:\n\n", is_shown ? "" : "The attached ", what);
    if (is_shown)
        markdown_add_code(text, "llvm", execution->program, SIZE_MAX);
    const Target *target = target_of(bug->finding.pipeline->llc.triple, arena);
    markdown_add_code(text, "sh",
                      string_format(arena, "%s -filetype=obj program.ll\n%s", command_of(bug, arena),
                                    executable_describe_running(target, bug->finding.pipeline->llc, arena)),
                      SIZE_MAX);
}

static void add_rewrite(Text *text, const Bug *bug, Detail detail) {
    const Description *description = &bug->description;
    const char *step =
        bug->cause.step.limit
            ? string_format(text->arena, "the one wrong step (`%s` stops after it)", bug->cause.step.limit)
            : "the pass";
    const char *unrolling =
        description->pair && ir_cfg(ir_entry(bug->cause.step.finding.subject.ir), text->arena).has_loops
            ? " (it needs `-src-unroll` and `-tgt-unroll` to follow the loops)"
            : "";
    if (description->pair && fits(description->pair, detail.pair)) {
        text_printf(text,
                    "Here is the function before (`@src`) and after (`@tgt`) %s, as Alive2 takes them%s:\n\n",
                    step, unrolling);
        markdown_add_code(text, "llvm", description->pair, SIZE_MAX);
    } else if (description->pair) {
        text_printf(
            text, "The attached `pair.ll` has the function before and after %s, as Alive2 takes them%s.\n\n",
            step, unrolling);
    }
    if (bug->step_needs_context)
        text_add(
            text,
            "Given `@src` by itself, the pass takes its instructions in another order, and comes out right.\n\n");
    if (description->assembly)
        add_code_of_back_end(text, bug, detail.pair ? detail.file / 2 : detail.file);
    if (description->summary) {
        markdown_add_sentence(text, description->summary);
        text_add(text, "\n\n");
    }
    Text evidence = text_of(text->arena, description->evidence ? description->evidence : "");
    if (description->counterexample && detail.steps)
        explanation_print(description->counterexample, detail.steps, &evidence);
    if (evidence.length)
        markdown_add_code(text, "text", text_string(&evidence), SIZE_MAX);
    if (description->execution)
        add_program(text, bug, detail);
}

static void add_baseline(Text *text, const Bug *bug, Detail detail) {
    if (!bug->baseline_output || !bug->finding.subject.ir)
        return;
    if (is_of_back_end(bug))
        add_assembly(text, ir_entry(bug->finding.subject.ir)->name,
                     string_format(text->arena, "The baseline, LLVM %s, gives", bug->baseline->version),
                     bug->baseline_output, detail.extras);
    const char *function =
        definition_in(bug->baseline_output, ir_entry(bug->finding.subject.ir)->name, text->arena);
    if (*function && detail.extras) {
        text_printf(text, "The baseline, LLVM %s, gives:\n\n", bug->baseline->version);
        markdown_add_code(text, "llvm", function, detail.extras);
    }
}

/* A target that only lacks a flag or an attribute is not shown again. */
static void add_repair(Text *text, const Bug *bug, Detail detail) {
    static const char *const checks[VERDICT_KINDS] = {
        [VERDICT_CORRECT] = "makes it correct, as ubhunt's checker proves",
        [VERDICT_INCORRECT] = "mends it for this input, but not for all",
        [VERDICT_BOUNDED] = "makes it correct as far as ubhunt's checker follows the loops",
        [VERDICT_UNKNOWN] = "leaves no counterexample that ubhunt's checker can find"};
    const Repair *repair = &bug->cause.repair;
    const char *pair =
        ir_print_pair(bug->cause.step.finding.subject.ir, repair->target, bug->finding.release, text->arena);
    const char *target = definition_in(pair, "tgt", text->arena);
    text_add(text, "In `@tgt`, ");
    markdown_add_prose(text, repair->change);
    if (ir_equal(bug->cause.step.finding.subject.ir, repair->target)) {
        text_add(text, " gives the source again.\n\n");
        return;
    }
    bool is_shown = !repair_drops_promise(repair) && fits(target, detail.extras / 4);
    text_printf(text, " %s%s%s\n\n", checks[repair->verdict],
                repair->assumes_no_undef && ir_entry(repair->target)->argument_count
                    ? ", as long as no argument is `undef`"
                    : "",
                is_shown ? ":" : ".");
    if (is_shown)
        markdown_add_code(text, "llvm", target, SIZE_MAX);
}

/* A section that has nothing but a comment gets no heading. */
static void add_cause(Text *text, const Bug *bug, Detail detail) {
    Text section = {.arena = text->arena};
    const char *aside = place_describe(&section, bug);
    if (bug->cause.needs.all.count)
        text_printf(&section, "%sThe failure goes away without %s%s.", section.length ? " " : "",
                    bug->cause.needs.all.count > 1 ? "any one of these: " : "",
                    string_listed(text->arena, bug->cause.needs.all));
    text_add(&section, section.length ? "\n\n" : "");
    const Repair *repair = &bug->cause.repair;
    if (repair->kind && (repair->kind != REPAIR_DEFINE_LANES || ir_instruction_count(repair->target) > 1))
        add_repair(&section, bug, detail);
    report_add_sweep(&section, &bug->sweep, detail.extras);
    text_printf(text, "%s%s", section.length ? "## Cause\n\n" : "", text_string(&section));
    if (aside)
        text_printf(text, "<!-- %s -->\n\n", aside);
}

static void add_impact(Text *text, const Bug *bug, Detail detail) {
    static const char *const at_o2[] = {[ANSWER_UNDECIDED] = "",
                                        [ANSWER_NO] = "This file does not reproduce it with `-O2`.",
                                        [ANSWER_YES] = "This file also fails with `-O2`."};
    const CProgram *program = &bug->impact.program;
    text_add(text, "## Impact\n\n");
    if (bug->origin.remark)
        text_printf(text, "It was found in a program. %s\n\n", bug->origin.remark);
    if (program->source)
        report_add_c_program(text, program, detail.extras);
    if (program->why_not_tried)
        text_printf(text, REPORT_C_NOT_TRIED ", so it may show from C too: %s.\n\n", program->why_not_tried);
    if (bug->impact.design_gap)
        text_printf(text, "This belongs to a long-known gap in the design. %s\n\n", bug->impact.design_gap);
    bool has_plugin = opt_loads_plugin(&bug->optimizer->config);
    const char *first = is_of_back_end(bug) || has_plugin ? "" : at_o2[bug->impact.survives_o2];
    if (*first && bug->impact.survives_o2 == ANSWER_YES && bug->optimizer->config.arguments.count)
        first = "This file also fails with `-O2` and the same options.";
    text_add(text, first);
    for (size_t i = 0; i < bug->description.notes.count; i++)
        text_printf(text, "%s%s", i || *first ? " " : "", bug->description.notes.items[i]);
    text_add(text, *first || bug->description.notes.count ? "\n\n" : "");
    if (!has_plugin) /* which only one release can load */
        report_add_releases(text, bug->releases, bug->optimizer->version, bug->finding.pipeline->tool);
}

static void add_explorer_link(Text *text, const Bug *bug) {
    Arena *arena = text->arena;
    json_t *state =
        json_pack("{s:[{s:i, s:s, s:s, s:[{s:s, s:s}]}]}", "sessions", "id", 1, "language", "llvm", "source",
                  string_to_utf8(arena, file_without_run_line(bug)), "compilers", "id",
                  string_format(arena, "%strunk", bug->finding.pipeline->tool->name), "options",
                  string_to_utf8(arena, arguments_of(bug, is_of_back_end(bug) ? 0 : 1, arena)));
    text_add(text, "[Run it on LLVM's main branch](https://godbolt.org/clientstate/");
    text_add_url_base64(text, json_take_text(state, JSON_COMPACT | JSON_ENSURE_ASCII, arena));
    text_add(text, "). ");
}

/* The advice is a comment, so that it does not show once the report is filed. */
static void add_advice(Text *text, const Bug *bug) {
    const Diagnosis *diagnosis = &bug->cause.diagnosis;
    const char *function = diagnosis->suspects.count ? diagnosis->suspects.items[0].place.function : NULL;
    const char *words = function ? cause_short_name(function) : pass_tag(bug->pass, text->arena);
    if (!function && bug->finding.subject.ir)
        words = string_format(text->arena, "%s %s", words,
                              operations_in_words(bug->finding.subject.ir, text->arena));
    text_add(
        text,
        "\n<!-- Before you file this, try LLVM's main branch, where it may be fixed, and search the tracker:\nhttps://github.com/llvm/llvm-project/issues?q=");
    text_add_url_escaped(text, words);
    if (bug->finding.needs_undef == ANSWER_YES)
        text_add(text, "\nLLVM is moving away from undef, and gives such bugs low priority.");
    text_add(text, "\n-->\n");
}

static void add_kin(Text *text, const Bug *bug) {
    if (bug->known_as)
        text_printf(text, "This bug is known: it is `%s` in ubhunt's corpus%s%s.\n\n", bug->known_as,
                    bug->upstream ? ", and " : "", bug->upstream ? bug->upstream : "");
    else if (bug->related.count)
        text_printf(text, "<!-- It shares a cure with %s, but was not seen to be the same bug. -->\n\n",
                    string_listed(text->arena, bug->related));
}

/* Puts the paragraph below the title, in the place of one that says where the bug was filed. */
static const char *with_lead(const char *report, const char *lead, Arena *arena) {
    const char *title = string_first_line(arena, report);
    const char *rest = report + strlen(title) + strspn(report + strlen(title), "\n");
    if (string_starts_with(rest, filed_lead)) {
        rest += strcspn(rest, "\n");
        rest += strspn(rest, "\n");
    }
    return string_format(arena, "%s\n\n%s%s", title, lead, rest);
}

const char *bug_report_as_known(const char *report, const Bug *bug, Arena *arena) {
    Text lead = {.arena = arena};
    add_kin(&lead, bug);
    return with_lead(report, text_string(&lead), arena);
}

const char *bug_report_as_filed(const char *report, const char *address, Arena *arena) {
    return with_lead(
        report, address ? string_format(arena, "%s%s.\n\n", filed_lead, markdown_name(address, arena)) : "",
        arena);
}

static const char *report_with(const Bug *bug, Detail detail, Arena *arena) {
    Text text = text_of(arena, "# ");
    markdown_add_prose(&text, bug->title);
    text_add(&text, "\n\n");
    add_kin(&text, bug);
    add_failure(&text, bug, detail);
    add_rewrite(&text, bug, detail);
    add_baseline(&text, bug, detail);
    add_cause(&text, bug, detail);
    add_impact(&text, bug, detail);
    text_add_char(&text, '\n');
    if (!is_private(bug) && strlen(bug->reduced) <= LONGEST_LINKED_FILE)
        add_explorer_link(&text, bug);
    text_printf(&text, "%s with %s, from ubhunt %s.\n",
                bug->origin.campaign ? "A fuzzer found this, and not a real program. It was found and reduced"
                                     : "Reduced",
                bug->origin.tool, UBHUNT_VERSION);
    if (!is_private(bug))
        add_advice(&text, bug);
    return string_to_utf8(arena, text_string(&text));
}

const char *bug_report(const Bug *bug, Arena *arena) {
    enum { ROOM_FOR_RELEASES = 4 }; /* that `check --record` may add */
    const char *report = NULL;
    for (size_t i = 0;
         i < COUNT_OF(details) && (!report || !fits(report, REPORT_MOST_LINES - ROOM_FOR_RELEASES)); i++)
        report = report_with(bug, details[i], arena);
    return report;
}
