/* ubcheck: does the target refine the source? */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/setup/settle.h"
#include "compiler/setup/setups.h"
#include "tools/check/output.h"
#include "tools/command.h"
#include "tools/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_WRONG = 1, EXIT_UNDECIDED = 3, EXIT_BISECT_SKIP = 125 };
static const char *const level_names[] = {"O0", "O1", "O2", "O3", "Os", "Oz"};

enum {
    DEFAULT_MEGABYTES = 4096,
    LEAST_MEGABYTES = 256,
    MAX_UNROLL = 4096,
    TOLERATED_PERCENT_UNSUPPORTED = 10
};

static const char usage[] =
    "Usage: ubcheck [options] PAIR.ll | DIR\n"
    "  or:  ubcheck [options] SRC.ll TGT.ll\n"
    "  or:  ubcheck [options] --passes P FILE.ll\n"
    "  or:  ubcheck [options] --llc LLC FILE.ll\n"
    "Is @tgt a correct optimization of @src, or @tgt_x of @src_x, in a pair file or in each below DIR? With two files, the\n"
    "functions of the same name are compared; with --passes, each function and what the passes make of it.\n"
    "One file that holds no pair is checked with the passes of its RUN lines. With --llc, each function is compiled and run.\n"
    "A file is text or bitcode; - is standard input. C, C++ and Rust are compiled first, and by default go through -O2.\n"
    "\nExit status:\n0 all correct, 1 something is incorrect or opt failed, 2 bad input, 3 undecided.\n";

/* What the options say that is not part of the plan. */
typedef struct {
    OptConfig config;
    uint64_t release; /* 0 for that of the optimizer */
    bool bisect, allows_bounded, json;
    SourceOptions source;
} Request;

/* NAME.src.ll goes with NAME.tgt.ll, if there is one. */
static const char *twin_of(const char *path, Arena *arena) {
    const char *middle = strstr(file_base_name(path), ".src.");
    const char *twin =
        middle ? string_format(arena, "%.*s.tgt.%s", (int)(middle - path), path, middle + strlen(".src."))
               : NULL;
    return twin && file_exists(twin) ? twin : NULL;
}

static void add_directory(Command *command, CheckPlan *plan, const char *directory) {
    StringList paths = {0};
    command_require(command, file_walk_modules(directory, &command->arena, &paths, &command->error));
    for (size_t i = 0; i < paths.count; i++) {
        const char *target =
            plan->pipeline || plan->optimizer->config.llc ? NULL : twin_of(paths.items[i], &command->arena);
        VEC_PUSH(&command->arena, &plan->inputs,
                 (CheckInput){.paths = {paths.items[i], target}, .in_directory = true});
    }
}

static void add_inputs(Command *command, CheckPlan *plan, const SourceOptions *source) {
    const StringList *operands = &command->operands;
    bool two_files = !plan->pipeline && !plan->optimizer->config.llc && operands->count == 2 &&
                     !file_is_directory(operands->items[0]) && !file_is_directory(operands->items[1]);
    for (size_t i = 0; i < operands->count; i++) {
        if (file_is_directory(operands->items[i])) {
            add_directory(command, plan, operands->items[i]);
            continue;
        }
        Side side = two_files ? (Side)i : SOURCE;
        if (side == SOURCE)
            VEC_PUSH(&command->arena, &plan->inputs, (CheckInput){0});
        CheckInput *input = &plan->inputs.items[plan->inputs.count - 1];
        input->paths[side] = strcmp(operands->items[i], "-") == 0 ? "<stdin>" : operands->items[i];
        input->contents[side].arena = &command->arena;
        command_require(command, source_read(operands->items[i], source, plan->optimizer, false,
                                             &input->contents[side], &command->error));
    }
}

/* The options must suit the target of some file. Where they do not suit another's, that file gets the error.
 */
static void check_options(Command *command, CheckPlan *plan, bool is_bisecting) {
    Optimizer optimizer = optimizer_with_setup(plan->optimizer, &(Setup){.config = plan->optimizer->config});
    StringList tried = {0};
    bool are_taken = !plan->inputs.count || (!plan->pipeline && !optimizer.config.llc);
    for (const CheckInput *input = plan->inputs.items;
         !are_taken && input < plan->inputs.items + plan->inputs.count; input++) {
        Text contents = input->in_directory ? (Text){.arena = &command->arena} : input->contents[SOURCE];
        if (input->in_directory)
            file_read_text(input->paths[SOURCE], &contents, &(Error){.arena = &command->arena});
        const char *triple = settle_file_triple(&optimizer, &contents, &command->arena);
        if (strings_contain(tried, triple ? triple : ""))
            continue;
        VEC_PUSH(&command->arena, &tried, triple ? triple : "");
        optimizer.config.file_triple = triple;
        are_taken = command_check_pipelines(command, &optimizer,
                                            (Pipelines){&plan->pipeline, plan->pipeline ? 1 : 0, 0});
    }
    if (!are_taken && is_bisecting) {
        fprintf(stderr, "ubcheck: %s\n", command->error.message);
        exit(EXIT_BISECT_SKIP);
    }
    command_require(command, are_taken);
}

static void print_result(void *state, bool is_record, const char *text) {
    if (!is_record)
        fprintf(stderr, "ubcheck: %s\n", text);
    else
        command_print(state, text);
}

static int conclude(const Command *command, const CheckPlan *plan, const CheckTotals *totals,
                    const Request *request) {
    size_t checked = 0;
    Text summary = {.arena = command->error.arena};
    for (unsigned outcome = 0; outcome < OUTCOME_KINDS; outcome++) {
        checked += totals->outcomes[outcome];
        if (totals->outcomes[outcome])
            text_printf(&summary, "%s%zu %s", summary.length ? ", " : "", totals->outcomes[outcome],
                        outcome_name(outcome));
    }
    if (!checked && !totals->bad_inputs && !totals->refused && !totals->dropped)
        command_fail(command, "%s: nothing to check: no file in it has %s", command->operands.items[0],
                     plan->pipeline ? "a function" : "@src and @tgt");
    if (checked > 1 && !request->json)
        fprintf(stderr, "%s\n", text_string(&summary));
    if (plan->optimizer->newer_than_known &&
        100 * totals->outcomes[VERDICT_UNSUPPORTED] > TOLERATED_PERCENT_UNSUPPORTED * checked)
        fprintf(stderr, "ubcheck: WARNING: much of what LLVM %s gives is unsupported, and was not checked\n",
                plan->optimizer->version);
    if (totals->outcomes[VERDICT_INCORRECT] || totals->outcomes[OUTCOME_OPT_FAILED])
        return EXIT_WRONG;
    if (totals->bad_inputs || (totals->refused && !request->bisect))
        return EXIT_BAD_INPUT;
    size_t good =
        totals->outcomes[VERDICT_CORRECT] + (request->allows_bounded ? totals->outcomes[VERDICT_BOUNDED] : 0);
    if (good == checked && !totals->refused)
        return 0;
    return request->bisect ? EXIT_BISECT_SKIP : EXIT_UNDECIDED;
}

static void take_widths(Command *command, CheckPlan *plan, const char *list, const Request *request) {
    StringList words = string_split(&command->arena, list, ", ");
    for (size_t i = 0; i < words.count; i++) {
        char *end = NULL;
        unsigned long width = strtoul(words.items[i], &end, 10);
        if (*end || width < 2 || width > IR_MAX_WIDTH)
            command_fail(command, "--widths: '%s' is not a width from 2 to %d", words.items[i], IR_MAX_WIDTH);
        VEC_PUSH(&command->arena, &plan->widths, (unsigned)width);
    }
    if (!words.count)
        command_fail(command, "--widths needs a list, such as 8,16,32");
    if (plan->pipeline || request->config.llc)
        command_fail(command, "--widths changes a pair, so it goes with neither --passes nor --llc");
}

/* Source code is no pair, so it needs passes. */
static void choose_level(Command *command, CheckPlan *plan, const Request *request) {
    for (size_t i = 0; i < command->operands.count && !plan->pipeline && !request->config.llc; i++)
        if (source_needs_compiler(command->operands.items[i]))
            plan->pipeline = pipeline_parse(
                source_level(command->operands.items[i], &request->source, &command->arena), &command->arena);
}

static void parse(Command *command, int count, char **words, Request *request, CheckPlan *plan) {
    const char *passes = NULL;
    uint64_t jobs = 1;
    uint64_t milliseconds = 0;
    uint64_t unroll = ORACLE_DEFAULT_UNROLL;
    uint64_t unrolls[SIDES] = {0};
    bool unroll_given[SIDES] = {false, false};
    bool quick = false;
    double seconds = 0;
    const char *widths = NULL;
    bool quiet = false;
    uint64_t megabytes = DEFAULT_MEGABYTES;
    bool levels[COUNT_OF(level_names)] = {0};
    const Option options[] = {
        {"passes", "P", "optimize with this pipeline, as in opt -passes; or O1, O2, O3", .string = &passes},
        {"llvm", "RELEASE", "whose semantics hold (default: those of the opt, else 22)",
         .number = &request->release, .minimum = IR_OLDEST_RELEASE, .maximum = 999},
        {"func", "NAME", "check only this function; may be repeated", .list = &plan->functions},
        {"json", NULL, "print one JSON object for each function", .flag = &request->json},
        {"timeout", "SECONDS", "the solver's time for each function (default: 10)",
         .seconds = &plan->options.seconds},
        {"smt-to", "MS", "the same, in milliseconds", .number = &milliseconds, .minimum = 1},
        {"time", "TIME", "the time for the whole run, as in 90s or 10m; what is left then is unknown",
         .seconds = &seconds},
        {"widths", "W,...", "check each pair with its integers scaled to each of these widths",
         .string = &widths},
        {"disable-undef-input", NULL, "arguments are never undef", .flag = &plan->options.no_undef_inputs},
        {"disable-poison-input", NULL, "arguments, memory and results of calls are never poison",
         .flag = &plan->options.no_poison_inputs},
        {"unroll", "N", "how often the solver follows a loop back (default: 8)", .number = &unroll,
         .maximum = MAX_UNROLL},
        {"src-unroll", "N", "the same, for the source alone", .number = &unrolls[SOURCE],
         .maximum = MAX_UNROLL, .given = &unroll_given[SOURCE]},
        {"tgt-unroll", "N", "the same, for the target alone", .number = &unrolls[TARGET],
         .maximum = MAX_UNROLL, .given = &unroll_given[TARGET]},
        {"src-fn", "NAME", "the source's name in a pair file (default: src)", .string = &plan->names[SOURCE]},
        {"tgt-fn", "NAME", "the target's name in a pair file (default: tgt)", .string = &plan->names[TARGET]},
        {"quick", NULL, "only test, as a campaign does: with no solver, so most verdicts are unknown",
         .flag = &quick},
        {"bidirectional", NULL, "also check that the source refines the target",
         .flag = &plan->bidirectional},
        {"bisect", NULL, "exit with 125 if undecided, or if opt cannot take the file, for git bisect run",
         .flag = &request->bisect},
        {"allow-bounded", NULL,
         "for the exit status, count bounded as correct; compiled code and most loops are never more",
         .flag = &request->allows_bounded},
        {"quiet", NULL, "leave the two runs out of a counterexample", .flag = &quiet},
        {"succinct", .flag = &quiet},
        {"show-pair", NULL, "print each source and target", .flag = &plan->shows_pairs},
        {"save-pairs", "DIR", "write each source and target to a pair file there",
         .string = &plan->pair_directory},
        {"exit-on-error", NULL, "stop after the first function that is incorrect",
         .flag = &plan->stops_at_error},
        {"smt-max-mem", "MB", "the memory for checking one function (default: 4096)", .number = &megabytes,
         .minimum = 1},
        {"j", "N", "check so many functions at once", .number = &jobs, .minimum = 1, .maximum = 256},
    };
    command_add_options(command, options, COUNT_OF(options));
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        command_add_options(
            command,
            &(Option){level_names[i], NULL,
                      i == 2 ? "the same as --passes O2; likewise -O0, -O1, -O3, -Os and -Oz" : NULL,
                      .flag = &levels[i]},
            1);
    command_add_optimizer_options(command, &request->config);
    source_add_options(command, &request->source);
    command_parse(command, count, words);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (levels[i] && passes)
            command_fail(command, "-%s names the passes, so it goes with neither --passes nor another level",
                         level_names[i]);
        passes = levels[i] ? level_names[i] : passes;
    }
    plan->pipeline = pipeline_parse(passes, &command->arena);
    choose_level(command, plan, request);
    if (widths)
        take_widths(command, plan, widths, request);
    plan->deadline = seconds > 0 ? clock_now() + seconds : 0;
    if (plan->pair_directory)
        command_require(command, file_make_directory(plan->pair_directory, &command->error));
    plan->megabytes =
        megabytes < LEAST_MEGABYTES ? LEAST_MEGABYTES : megabytes; /* LLVM alone takes half of that */
    if (milliseconds)
        plan->options.seconds = (double)milliseconds / 1000;
    for (Side side = SOURCE; side < SIDES; side++)
        plan->options.unroll[side] = (unsigned)(unroll_given[side] ? unrolls[side] : unroll);
    plan->options.effort = quick ? EFFORT_QUICK : EFFORT_DECIDE;
    plan->jobs = (unsigned)jobs;
    plan->print_record = quiet ? check_print_briefly : check_print_plain;
    plan->print_record = request->json ? check_print_json : plan->print_record;
}

int main(int count, char **words) {
    static Command command = {.name = "ubcheck", .usage = usage};
    CheckPlan plan = {.options = {.seconds = 10}, .names = {"src", "tgt"}};
    Request request = {0};
    parse(&command, count, words, &request, &plan);
    if (!command.operands.count && isatty(STDIN_FILENO))
        command_fail(&command, "no input (see --help)");
    if (!command.operands.count)
        VEC_PUSH(&command.arena, &command.operands, "-");

    Optimizer optimizer;
    command_open_optimizer(&command, &optimizer, request.config, plan.pipeline ? 1 : 0);
    plan.optimizer = &optimizer;
    plan.options.release = (unsigned)request.release;
    plan.pair_release = request.config.program ? optimizer.release : llvm_release_for_rules();
    add_inputs(&command, &plan, &request.source);
    check_options(&command, &plan, request.bisect);

    CheckTotals totals = {0};
    command_require(&command, check_run(&plan, print_result, &command, &totals, &command.error));
    return conclude(&command, &plan, &totals, &request);
}
