/* One bug's row in the table. Its title unfolds into the code, and the command that shows the bug. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/page/parts.h"
#include "report/filing_state.h"
#include "report/record.h"

#include <inttypes.h>
#include <stdlib.h>

static const char tracker_search[] = "https://github.com/llvm/llvm-project/issues?q=";

bool page_bug_needs_undef(const BugRecord *bug) {
    for (size_t i = 0; i <= bug->variants.count; i++)
        if (store_shape(bug, i)->needs_undef != ANSWER_YES)
            return false;
    return true;
}

/* Empty if it cannot be read. */
static const char *file_of(const BugRecord *bug, const char *name, Arena *arena) {
    Text file;
    store_read_file(bug, name, &file, &(Error){.arena = arena});
    return text_string(&file);
}

/* The reason of a miscompilation is only a keyword, such as "value". */
static const char *what_goes_wrong(const BugRecord *bug, const json_t *record, Arena *arena) {
    static const char *const leads[] = {[FAILURE_CRASH] = "LLVM crashes",
                                        [FAILURE_HANG] = "LLVM hangs",
                                        [FAILURE_INVALID] = "The output is invalid"};
    if (bug->summary)
        return bug->summary;
    if (bug->kind == FAILURE_MISCOMPILE)
        return "The output does not behave as the input does.";
    const char *reason = json_get_string(record, "reason", arena);
    return string_format(arena, "%s%s%s", leads[bug->kind], reason ? ": " : ".", reason ? reason : "");
}

/* It is to be run in the page's directory. As in a report, a real program takes the place of a stand-in. */
static const char *command_of(const BugRecord *bug, const json_t *record, const char *folder, Arena *arena) {
    const Pipeline *pipeline = pipeline_parse(bug->pipeline, arena);
    const Tool *tool = pipeline->tool;
    const char *program = json_get_string(record, tool->name, arena);
    OptSettings settings = {bug->config.arguments, bug->config.triple, bug->config.cpu};
    StringList words = tool->arguments(pipeline, settings, (unsigned)strtoul(bug->version, NULL, 10), arena);
    Text command = {.arena = arena};
    text_add_shell_word(&command, program && !string_starts_with(file_base_name(program), "ubhunt-lib")
                                      ? program
                                      : tool->name);
    for (size_t i = 0; i < words.count; i++) {
        text_add_char(&command, ' ');
        text_add_shell_word(&command, words.items[i]);
    }
    text_printf(&command, " %s", tool->before_input);
    text_add_shell_word(&command,
                        string_format(arena, "%s%s/reduced.ll", folder, file_base_name(bug->directory)));
    return text_string(&command);
}

static void add_code(Text *text, const BugRecord *bug, const json_t *record, const char *folder) {
    Arena *arena = text->arena;
    const char *pair = file_of(bug, "pair.ll", arena);
    text_add(text, "<pre>");
    if (*pair)
        page_add_diff(text, pair);
    else
        text_add_markup(text, file_of(bug, "reduced.ll", arena));
    text_add(text, "</pre><pre class=command>");
    text_add_markup(text, command_of(bug, record, folder, arena));
    text_add(text, "</pre>");
    const char *results = json_get_string(json_object_get(record, "execution"), "details", arena);
    if (results && *results)
        page_add_element(text, "pre", results);
}

static void add_facts(Text *text, const BugRecord *bug) {
    Arena *arena = text->arena;
    StringList affected = {0};
    for (size_t i = 0; i < bug->releases.count; i++)
        if (bug->releases.items[i].presence == PRESENCE_AFFECTED)
            VEC_PUSH(arena, &affected, bug->releases.items[i].version);
    Text facts = {.arena = arena};
    text_printf(&facts, "It has %s, and was seen in LLVM %s.",
                string_counted(arena, 1 + bug->variants.count, "shape"),
                affected.count ? string_listed(arena, affected) : bug->version);
    if (bug->known_as)
        text_printf(&facts, " In ubhunt's corpus it is %s.", bug->known_as);
    page_add_element(text, "p", text_string(&facts));
}

static void add_actions(Text *text, const BugRecord *bug, const json_t *record, const char *home) {
    static const struct {
        const char *name, *words;
    } programs[] = {{"repro.c", "The C program"}, {"program.ll", "The program that calls it"}};
    Arena *arena = text->arena;
    const char *function = json_get_string(json_object_get(record, "location"), "function", arena);
    text_add(text, "<p><button>Copy report</button><template>");
    text_add_markup(text, file_of(bug, "report.md", arena));
    text_add(text, "</template> ");
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (!file_exists(file_join(arena, bug->directory, programs[i].name)))
            continue;
        page_add_link(text, string_format(arena, "%s/%s", home, programs[i].name), programs[i].words);
        text_add(text, " · ");
    }
    page_add_link(text, string_format(arena, "%s/report.md", home), "The report");
    if (function && bug_is_worth_filing(bug) && !opt_loads_plugin(&bug->config)) {
        text_add(text, " · ");
        page_add_link(text, page_address(tracker_search, function, arena),
                      string_format(arena, "Search LLVM's tracker for %s", function));
    }
    text_add(text, "</p>");
}

static void add_description(Text *text, const BugRecord *bug, const char *folder) {
    Arena *arena = text->arena;
    json_t *record = record_read(bug->directory, &(Error){.arena = arena});
    text_add(text, "<td><details><summary>");
    page_add_element(text, "b", bug->title);
    page_add_element(text, "span", what_goes_wrong(bug, record, arena));
    text_add(text, "</summary>");
    add_code(text, bug, record, folder);
    add_facts(text, bug);
    const char *home = page_address(folder, file_base_name(bug->directory), arena);
    add_actions(text, bug, record, home);
    json_decref(record);
    text_add(text, "</details><small>");
    page_add_link(text, string_format(arena, "%s/report.md", home), bug->id);
    text_add(text, page_bug_needs_undef(bug) ? " · needs undef</small></td>" : "</small></td>");
}

/* NULL if there is none. A bug.json may come from anyone, so it can link only to the web or to a row. */
static const char *address_of_status(const BugRecord *bug, Arena *arena) {
    FilingState state = filing_state_of(bug);
    if (state == FILING_DUPLICATE && bug->status_detail)
        return page_address("#", bug->status_detail, arena);
    const char *address = state == FILING_ON_TRACKER ? bug->upstream : store_filed_at(bug);
    return address && (string_starts_with(address, "https://") || string_starts_with(address, "http://"))
               ? address
               : NULL;
}

static void add_status(Text *text, const BugRecord *bug) {
    Arena *arena = text->arena;
    const char *fixed_in = store_fixed_by_newest(bug);
    const char *address = address_of_status(bug, arena);
    text_add(text, "<td>");
    if (fixed_in)
        page_add_element(text, "div",
                         opt_loads_plugin(&bug->config) ? "fixed"
                                                        : string_format(arena, "fixed in %s", fixed_in));
    if (address)
        page_add_link(text, address, filing_state_describe(bug, arena));
    else if (!fixed_in || filing_state_of(bug) != FILING_NEW)
        page_add_element(text, bug_is_worth_filing(bug) ? "b" : "span", filing_state_describe(bug, arena));
    text_add(text, "</td>");
}

void page_add_row(Text *text, const BugRecord *bug, const char *folder, const char *statuses) {
    text_add(text, "<tr");
    page_add_attribute(text, "data-id", bug->id);
    page_add_attribute(text, "data-status", statuses);
    page_add_attribute(text, "data-severity", severity_name(bug->severity));
    page_add_attribute(text, "data-pass", bug->pass);
    page_add_attribute(text, "data-undef", page_bug_needs_undef(bug) ? "yes" : "no");
    text_printf(text, "><td data-order=%u", bug->severity);
    page_add_attribute(text, "title", severity_heading(bug->severity));
    text_printf(text, ">%s</td>", severity_name(bug->severity));
    add_description(text, bug, folder);
    page_add_element(text, "td", bug->pass);
    text_printf(text, "<td data-order=%" PRIu64 ">%s</td>", bug->hits,
                string_with_commas(text->arena, bug->hits));
    add_status(text, bug);
    text_add(text, "</tr>\n");
}
