/* ubcorpus: keeps a corpus of bugs. */
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "fuzz/campaign.h"
#include "fuzz/store/page/page.h"
#include "report/filing_state.h"
#include "report/record.h"
#include "tools/bug_list.h"
#include "tools/command.h"
#include "tools/corpus/filter.h"
#include "tools/corpus/reach_table.h"
#include "tools/corpus/table.h"
#include "workflow/specimens.h"
#include <stdio.h>

enum { EXIT_STILL_THERE = 1, EXIT_UNDECIDED = 3 };

static const char usage[] =
    "Usage: ubcorpus COMMAND DIR... [options]\n"
    "A DIR is a campaign, a directory of bugs, or one bug's.\n"
    "\nCommands:\n"
    "  list DIR...              the bugs\n"
    "  show DIR ID              a bug's report; the ID may be cut short\n"
    "  check DIR...             which bugs are fixed, still there or back\n"
    "  mark DIR ID              record --filed URL, --duplicate-of ID, --wontfix or --open\n"
    "  merge DIR... -o OUT      unite campaigns, in any order, any number of times; OUT may be the first DIR instead\n"
    "  export DIR... -o OUT     a lit suite that needs only opt and FileCheck; OUT may be the last DIR instead\n"
    "  page DIR...              write index.html anew\n"
    "  reach DIR...             which of LLVM's rewrites a campaign's corpus, or a directory of IR, sets off\n"
    "\nExit status:\n0; from check, 1 if a bug is still there or back, else 3 if one is undecided; 2 bad input.\n";

typedef struct {
    StringList directories, programs, back_ends;
    OptConfig config;
    const char *output;
    bool json, record, allow_open, xfail;
    const char *filed, *duplicate_of;
    bool wontfix, open;
    StringList statuses, passes, severities;
} Request;

/* A bug that is in several directories counts once, with all the shapes that it has in them. */
static BugRecords read_bugs(Command *command, StringList directories) {
    BugRecords all = {0};
    BugRecords distinct = {0};
    Map seen = {0};
    for (size_t i = 0; i < directories.count; i++)
        command_require(command, store_read_given(directories.items[i], &all, &command->error));
    for (size_t i = 0; i < all.count; i++) {
        BugRecord *first = map_get(&seen, hash_string(all.items[i].id));
        if (first)
            store_add_shapes(first, &all.items[i], &command->arena);
        else
            map_put(&seen, &command->arena, hash_string(all.items[i].id), &all.items[i]);
    }
    for (size_t i = 0; i < all.count; i++)
        if (map_get(&seen, hash_string(all.items[i].id)) == &all.items[i])
            VEC_PUSH(&command->arena, &distinct, all.items[i]);
    store_sort(distinct);
    return distinct;
}

static void print_notes(StringList notes) {
    for (size_t i = 0; i < notes.count; i++)
        fprintf(stderr, "ubcorpus: note: %s\n", notes.items[i]);
}

/* The bugs have been changed by now, so a page that cannot be written does not fail the command. */
static void refresh_pages(Command *command, StringList directories) {
    StringList notes = {0};
    for (size_t i = 0; i < directories.count; i++)
        page_refresh(directories.items[i], &notes, &command->arena);
    print_notes(notes);
}

static void print_record(Command *command, const BugRecord *bug, size_t flags) {
    json_t *record = record_read(bug->directory, &command->error);
    command_require(command, record != NULL);
    json_put_string(record, "severity", severity_name(bug->severity), &command->arena);
    json_put_string(record, "directory", bug->directory, &command->arena);
    command_print(command, json_take_text(record, flags, &command->arena));
}

static int list(Command *command, Request *request) {
    BugFilter filter = {request->statuses, request->passes, request->severities};
    command_require(command, bug_filter_check(&filter, &command->error));
    BugRecords bugs = bug_filter_apply(&filter, read_bugs(command, request->directories), &command->arena);
    if (request->json) {
        for (size_t i = 0; i < bugs.count; i++)
            print_record(command, &bugs.items[i], JSON_COMPACT);
        return 0;
    }
    Text text = {.arena = &command->arena};
    bug_list_print(bugs, (StringList){0}, &text);
    command_print(command, bugs.count ? text_string(&text) + strlen("\n") : "No bugs.\n");
    return 0;
}

/* The bug that has that ID, or whose variant does; or else the only one that has it as a part of its ID. */
static const BugRecord *find_bug(Command *command, StringList directories, const char *wanted) {
    BugRecords bugs = read_bugs(command, directories);
    const BugRecord *found = store_bug_with_id(bugs, wanted);
    if (found)
        return found;
    size_t matches = 0;
    for (size_t i = 0; i < bugs.count; i++) {
        if (strstr(bugs.items[i].id, wanted)) {
            found = &bugs.items[i];
            matches++;
        }
    }
    if (matches != 1)
        command_fail(command, "%s: %s with '%s' in its ID (ubcorpus list has them)", directories.items[0],
                     matches ? "there is more than one bug" : "there is no bug", wanted);
    return found;
}

static int show(Command *command, Request *request) {
    StringList directories = request->directories;
    const char *wanted = directories.count > 1 ? directories.items[--directories.count] : "";
    const BugRecord *found = find_bug(command, directories, wanted);
    if (request->json) {
        print_record(command, found, JSON_INDENT(2));
        return 0;
    }
    Text report;
    command_require(command, store_read_file(found, "report.md", &report, &command->error));
    command_print(command, text_string(&report));
    return 0;
}

static int mark(Command *command, Request *request) {
    if (request->directories.count != 2 ||
        !!request->filed + !!request->duplicate_of + request->wontfix + request->open != 1)
        command_fail(
            command,
            "mark takes a directory, an ID, and one of --filed URL, --duplicate-of ID, --wontfix and --open");
    StringList directory = {request->directories.items, 1, 1};
    const BugRecord *bug = find_bug(command, directory, request->directories.items[1]);
    BugRecord marked = {.status = request->open ? "open" : "wontfix"};
    if (request->filed) {
        if (!string_starts_with(request->filed, "https://") && !string_starts_with(request->filed, "http://"))
            command_fail(
                command,
                "--filed takes the address of the report, such as https://github.com/llvm/llvm-project/issues/1");
        marked = (BugRecord){.status = "filed", .status_detail = request->filed};
    } else if (request->duplicate_of) {
        const BugRecord *original = find_bug(command, directory, request->duplicate_of);
        if (strcmp(original->status, "duplicate") == 0 && strcmp(original->id, bug->id) != 0)
            command_fail(command, "%s is itself a duplicate of %s", original->id, original->status_detail);
        marked = (BugRecord){.status = "duplicate", .status_detail = original->id};
        if (strcmp(marked.status_detail, bug->id) == 0)
            command_fail(command, "%s cannot be a duplicate of itself", bug->id);
    }
    command_require(command, store_mark(bug, marked.status, marked.status_detail, &command->error));
    refresh_pages(command, directory);
    const char *status =
        filing_state_of(&marked) == FILING_NEW ? "open" : filing_state_describe(&marked, &command->arena);
    command_print(command, string_format(&command->arena, "%s: %s\n", bug->id, status));
    return 0;
}

static int page(Command *command, Request *request) {
    read_bugs(command, request->directories); /* which refuses what is no directory of bugs */
    refresh_pages(command, request->directories);
    return 0;
}

static Optimizers open_optimizers(Command *command, Request *request) {
    Optimizers optimizers = {0};
    VEC(OptConfig) configs = {0};
    for (size_t i = 0; i < request->programs.count + command->libraries.count; i++) {
        OptConfig config = request->config;
        if (i < request->programs.count)
            config.program = request->programs.items[i];
        else
            config.library = command->libraries.items[i - request->programs.count];
        if (config.program || !strings_contain(request->back_ends, "llc"))
            VEC_PUSH(&command->arena, &configs, config);
    }
    if (!configs.count && !request->back_ends.count)
        VEC_PUSH(&command->arena, &configs, request->config);
    for (size_t i = 0; i < configs.count; i++) {
        Optimizer optimizer;
        command_open_optimizer(command, &optimizer, configs.items[i], 0);
        if (!file_find_program(&command->arena, optimizer.program))
            command_fail(command, "%s: no such program", optimizer.program);
        VEC_PUSH(&command->arena, &optimizers, optimizer_as_program(&optimizer));
    }
    for (size_t i = 0; i < request->back_ends.count; i++) {
        Optimizer optimizer;
        OptConfig config = {.llc = request->back_ends.items[i],
                            .llc_arguments = request->config.llc_arguments,
                            .seconds = request->config.seconds};
        command_require(command, optimizer_open(&optimizer, config, &command->arena, &command->error));
        VEC_PUSH(&command->arena, &optimizers, optimizer_as_program(&optimizer));
    }
    return optimizers;
}

static void record_cures(Command *command, const CheckTable *table) {
    Oracle oracle = {0};
    for (size_t k = 0; k < table->optimizers.count; k++) {
        Lab lab = {0};
        Triage triage = triage_new(&table->optimizers.items[k], &oracle);
        triage.lab = &lab;
        for (size_t i = 0; i < table->bugs.count; i++)
            if (table->cells[(i * table->optimizers.count) + k].failing_shapes)
                command_require(
                    command, specimens_record_cures(&triage, &table->bugs.items[i], &command->error) &&
                                 specimens_record_lifting(&triage, &table->bugs.items[i], &command->error));
        lab_free(&lab);
    }
    oracle_free(&oracle);
}

static int check(Command *command, Request *request) {
    CheckTable table = {.bugs = read_bugs(command, request->directories),
                        .optimizers = open_optimizers(command, request)};
    command_require(command, check_table_fill(&table, request->record, &command->error));
    if (request->record) {
        record_cures(command, &table);
        refresh_pages(command, request->directories);
    }
    Text text = {.arena = &command->arena};
    (request->json ? check_table_print_json : check_table_print)(&table, &text);
    command_print(command, text_string(&text));
    if (table.counts[STATE_BACK] || (table.counts[STATE_OPEN] && !request->allow_open))
        return EXIT_STILL_THERE;
    /* A release that cannot read a bug's file does not have the bug back. */
    return table.counts[STATE_UNKNOWN] || (table.counts[STATE_UNSUPPORTED] && !request->allow_open)
               ? EXIT_UNDECIDED
               : 0;
}

static int merge(Command *command, Request *request) {
    StringList *directories = &request->directories;
    if (!request->output && directories->count < 2)
        command_fail(command, "say where to merge to, with -o OUT");
    if (!request->output) {
        request->output = *directories->items++;
        directories->count--;
    }
    read_bugs(command, *directories); /* so that nothing is written if one is bad */
    for (size_t i = 0; i < directories->count; i++)
        command_require(command, campaign_check_formats(directories->items[i], &command->error));
    command_require(command, campaign_check_formats(request->output, &command->error));
    if (request->programs.count + command->libraries.count + request->back_ends.count > 1)
        command_fail(command, "merge takes one --opt, --llc or --libllvm");
    Oracle oracle = {0};
    Lab lab = {0};
    Triage triage = triage_new(open_optimizers(command, request).items, &oracle);
    triage.lab = &lab;
    StringList notes = {0};
    for (size_t i = 0; i < directories->count; i++)
        command_require(command, campaign_merge(&triage, request->output, directories->items[i], &notes,
                                                &command->error));
    lab_free(&lab);
    oracle_free(&oracle);
    print_notes(notes);
    StringList output = {&request->output, 1, 1};
    BugRecords bugs = read_bugs(command, output);
    refresh_pages(command, output);
    command_print(command, string_format(&command->arena, "%s now has %s.\n", request->output,
                                         string_counted(&command->arena, bugs.count, "bug")));
    return 0;
}

/* Each variant becomes a bug of its own, whose ID is that of its bug and a number. */
static BugRecords each_shape(BugRecords bugs, Arena *arena) {
    BugRecords shapes = {0};
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++) {
        for (size_t number = 0; number <= bug->variants.count; number++) {
            BugRecord shape = *store_shape(bug, number);
            shape.id = number ? string_format(arena, "%s.%zu", bug->id, number) : bug->id;
            VEC_PUSH(arena, &shapes, shape);
        }
    }
    return shapes;
}

static int export(Command *command, Request *request) {
    if (!request->output && request->directories.count < 2)
        command_fail(command, "say where to export to, with -o OUT");
    if (!request->output)
        request->output = request->directories.items[--request->directories.count];
    if (request->programs.count + command->libraries.count > (request->xfail ? 1 : 0))
        command_fail(command, "export takes one --opt or --libllvm, and only with --xfail");
    BugRecords bugs = each_shape(read_bugs(command, request->directories), &command->arena);
    TestOutcome *outcomes = ARENA_NEW(&command->arena, TestOutcome, bugs.count);
    if (request->xfail)
        command_require(
            command, check_tests(bugs, open_optimizers(command, request).items, outcomes, &command->error));
    command_require(command, store_export(request->output, bugs, outcomes, &command->error));
    Text run = text_of(&command->arena, "lit ");
    text_add_shell_word(&run, request->output);
    command_print(command,
                  string_format(&command->arena,
                                "Wrote %s. Run them with: %s --param opt=PATH (and llc=PATH)\n",
                                string_counted(&command->arena, bugs.count, "test"), text_string(&run)));
    return 0;
}

static int reach(Command *command, Request *request) {
    if (request->programs.count + command->libraries.count > 1 ||
        request->programs.count + request->back_ends.count > 1)
        command_fail(command, "reach takes one LLVM, and either its opt or its llc");
    const Optimizer *optimizer = open_optimizers(command, request).items;
    Reach measured;
    Text text = {.arena = &command->arena};
    command_require(command, reach_measure(optimizer, request->directories, &measured, &command->error));
    if (request->json)
        reach_print_json(&measured, &text);
    else
        command_require(command, reach_print(&measured, request->passes, &text, &command->error));
    command_print(command, text_string(&text));
    const char *directory = request->directories.items[0];
    if (request->directories.count == 1 && page_is_of_campaign(directory, &command->arena) &&
        !reach_write_page(&measured, optimizer->version, directory, &command->error))
        fprintf(stderr, "ubcorpus: note: the page was not written: %s\n", command->error.message);
    return 0;
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        int (*run)(Command *command, Request *request);
    } actions[] = {{"list", list},   {"show", show},     {"check", check}, {"mark", mark},
                   {"merge", merge}, {"export", export}, {"reach", reach}, {"page", page}};
    static Command command = {.name = "ubcorpus", .usage = usage, .takes_several_libraries = true};
    Request request = {0};
    const Option options[] = {
        {"o", "OUT", "the directory to merge or export to", .string = &request.output},
        {"json", NULL, "print JSON: from list, check and reach, one object a line", .flag = &request.json},
        {"status", "S", "have list show only these: open, filed, duplicate or wontfix; may be repeated",
         .list = &request.statuses},
        {"pass", "P", "have list show only the bugs of this pass, and reach its functions; may be repeated",
         .list = &request.passes},
        {"severity", "S",
         "have list show only these: wrong-in-c, crash-from-c, serious, poison-only, unusual, non-default-pass, needs-undef, design-gap or cannot-select; may be repeated",
         .list = &request.severities},
        {"filed", "URL", "have mark record where the bug was reported", .string = &request.filed},
        {"duplicate-of", "ID", "have mark record that it is the same as another bug of the directory",
         .string = &request.duplicate_of},
        {"wontfix", NULL, "have mark record that it will not be fixed", .flag = &request.wontfix},
        {"open", NULL, "have mark take back an earlier mark", .flag = &request.open},
        {"opt", "PATH", "an opt to check; several give a table (default: that of the loaded LLVM)",
         .list = &request.programs},
        {"opt-arg", "A", "an argument for opt, such as a plugin to load; may be repeated",
         .list = &request.config.arguments},
        {"load-pass-plugin", "FILE", "a plugin for opt to load; may be repeated", .list = &command.plugins},
        {"llc", "PATH", "an llc to check, with the opt beside it; may be repeated",
         .list = &request.back_ends},
        {"llc-arg", "A", "one more argument for that llc; may be repeated",
         .list = &request.config.llc_arguments},
        {"opt-timeout", "TIME", "after which opt counts as hung (default: 10s, and 2s for a hang)",
         .seconds = &request.config.seconds},
        {"record", NULL,
         "have check note what it saw in each bug.json and report, so that it can tell if a bug comes back",
         .flag = &request.record},
        {"allow-open", NULL, "have check fail only for a bug that is back", .flag = &request.allow_open},
        {"xfail", NULL, "have export mark the tests that fail with that opt", .flag = &request.xfail},
    };
    command_add_options(&command, options, COUNT_OF(options));
    command_add_sandbox_option(&command);
    command_parse(&command, count, words);
    command_add_plugins(&command, &request.config);
    for (size_t i = 0; command.operands.count && i < COUNT_OF(actions); i++) {
        if (strcmp(command.operands.items[0], actions[i].name) != 0)
            continue;
        request.directories = (StringList){command.operands.items + 1, command.operands.count - 1, 0};
        if (!request.directories.count)
            command_fail(&command, "%s needs a directory (see --help)", actions[i].name);
        return actions[i].run(&command, &request);
    }
    command_fail(&command, "say what to do: list, show, check, mark, merge, export or reach (see --help)");
}
