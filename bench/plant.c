/* ubhunt-plant: finds branches of LLVM that, when forced, plant a miscompilation whose place is known. It
 * prints each as a line of JSON, with some functions that it breaks. bench/planted.py patches them into a
 * copy of LLVM. */
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "compiler/cases.h"
#include "compiler/cure/branches.h"
#include "compiler/run/batch.h"
#include "compiler/setup/run_line.h"
#include "tools/command.h"
#include "triage/triage.h"

#include <stdlib.h>

enum { FUNCTIONS_FOR_EACH_BROKEN = 5 };

static const double seconds_for_a_small_input = 0.05, seconds_for_probes = 5;

static const char usage[] = "Usage: ubhunt-plant FILE --passes P --in PREFIX [options]\n"
                            "Finds branches that, when forced, miscompile a few functions of the file.\n";

typedef struct {
    ForcedRun forced;
    Optimizer optimizer;
    Triage triage;
    const Pipeline *pipeline;
    IrCases cases; /* LLVM gets each of them right */
    Text module, output;
    uint64_t least_broken;
} Planter;

static Finding *examine_all(Planter *planter, IrCases cases, Arena *arena) {
    Subjects subjects = {0};
    for (size_t i = 0; i < cases.count; i++)
        VEC_PUSH(arena, &subjects, subject_copy((Subject){.ir = cases.items[i]}, arena));
    const OptResult *results =
        planter->triage.run(&planter->triage, planter->pipeline, subjects, TIMEOUT_SHORT, arena);
    Finding *findings = ARENA_NEW(arena, Finding, cases.count);
    for (size_t i = 0; i < cases.count; i++)
        findings[i] = triage_judge(&planter->triage, subjects.items[i], planter->pipeline, results[i],
                                   (JudgeOptions){EFFORT_QUICK, .no_undef_inputs = true}, arena);
    return findings;
}

static OptResult run_module(Planter *planter, Arena *arena) {
    return optimizer_run_text(&planter->optimizer, batch_pipeline(planter->pipeline, arena), &planter->module,
                              TIMEOUT_SHORT, arena);
}

/* The files of the functions that the branch breaks. */
static StringList broken_by(Planter *planter, const Branch *branch, Arena *arena) {
    planter->forced.cure = &branch->cure;
    OptResult result = run_module(planter, arena);
    StringList files = {0};
    if (result.status != OPT_DONE ||
        (result.output.length == planter->output.length &&
         memcmp(result.output.bytes, planter->output.bytes, result.output.length) == 0))
        return files;
    const Finding *findings = examine_all(planter, planter->cases, arena);
    for (size_t i = 0; i < planter->cases.count; i++)
        if (findings[i].kind == FAILURE_MISCOMPILE)
            VEC_PUSH(arena, &files,
                     run_line_prepend(&planter->optimizer, planter->pipeline,
                                      subject_text(findings[i].subject, findings[i].release, arena), arena));
    return files;
}

static void print_plant(const Command *command, const Branch *branch, StringList files, Arena *arena) {
    json_t *plant = json_object();
    json_put_string(plant, "function", symbol_name(branch->function.symbol, arena), arena);
    json_put_number(plant, "address", branch->function.symbol->address + branch->cure.offset);
    json_object_set_new(plant, "taken", json_boolean(branch->cure.is_taken));
    json_object_set_new(plant, "cases", json_of_strings(files, arena));
    command_print(command, json_take_text(plant, JSON_COMPACT, arena));
}

static int compare_times(const void *one, const void *other) {
    const Branch *first = one;
    const Branch *second = other;
    return (first->time > second->time) - (first->time < second->time);
}

/* In an order that the seed decides, and at most one in a function. */
static void plant(Command *command, Planter *planter, StringList prefixes, uint64_t seed, uint64_t wanted) {
    Arena *arena = &command->arena;
    StringList words =
        optimizer_command(&planter->optimizer, batch_pipeline(planter->pipeline, arena), arena);
    LabServer *server = lab_server(planter->forced.lab, &words, &command->error);
    command_require(command, server);
    Branches branches =
        branches_of_run(planter->forced.lab, server, &planter->module, seconds_for_probes, arena);
    for (Branch *branch = branches.items; branch < branches.items + branches.count; branch++)
        branch->time =
            hash_combine(hash_combine(seed, hash_string(branch->cure.symbol)), branch->cure.offset);
    if (branches.count)
        qsort(branches.items, branches.count, sizeof(Branch), compare_times);
    StringList used = {0};
    for (const Branch *branch = branches.items;
         branch < branches.items + branches.count && used.count < wanted; branch++) {
        const char *file = branch->function.symbol->file;
        bool is_wanted = false;
        for (size_t i = 0; i < prefixes.count; i++)
            is_wanted |= (file && string_starts_with(file, prefixes.items[i])) ||
                         string_starts_with(branch->function.symbol->name, prefixes.items[i]);
        if (!is_wanted || strings_contain(used, branch->cure.symbol))
            continue;
        Arena scratch = {0};
        StringList files = broken_by(planter, branch, &scratch);
        if (files.count >= planter->least_broken &&
            files.count * FUNCTIONS_FOR_EACH_BROKEN <= planter->cases.count) {
            print_plant(command, branch, (StringList){files.items, planter->least_broken, 0}, arena);
            VEC_PUSH(arena, &used, branch->cure.symbol);
        }
        arena_free(&scratch);
    }
}

int main(int count, char **words) {
    static Command command = {.name = "ubhunt-plant", .usage = usage};
    static Planter planter = {.least_broken = 2};
    static Lab lab;
    static Oracle oracle;
    Arena *arena = &command.arena;
    OptConfig config = {0};
    StringList prefixes = {0};
    const char *passes = "instcombine";
    uint64_t seed = 1;
    uint64_t wanted = 1;
    const Option options[] = {
        {"passes", "P", "the pipeline; with --llc it is llc and its options", .string = &passes},
        {"in", "PREFIX", "how the name of the branch's function or source file begins; may be repeated",
         .list = &prefixes},
        {"seed", "N", "it decides the order in which branches are tried", .number = &seed},
        {"breaking", "N", "how many functions each must break; the default is 2",
         .number = &planter.least_broken},
        {"count", "N", "how many to find", .number = &wanted},
    };
    command_add_options(&command, options, COUNT_OF(options));
    command_add_optimizer_options(&command, &config);
    command_parse(&command, count, words);
    Text file = {.arena = arena};
    if (command.operands.count != 1)
        command_fail(&command, "give one file (see --help)");
    command_require(&command, file_read_text(command.operands.items[0], &file, &command.error));
    Optimizer optimizer;
    Optimizer traced;
    command_open_optimizer(&command, &optimizer, config, 0);
    planter.pipeline = pipeline_parse(passes, arena);
    command_require(&command,
                    tracer_choose(&lab.tracer, &optimizer, planter.pipeline, &traced, &command.error));
    planter.forced = (ForcedRun){&lab, .seconds = seconds_for_a_small_input};
    planter.optimizer = lab_optimizer(&traced, &planter.forced);
    planter.triage = triage_new(&planter.optimizer, &oracle);
    IrCases all = cases_read_own(&file, READ_EVERY_FUNCTION, arena);
    const Finding *findings = examine_all(&planter, all, arena);
    for (size_t i = 0; i < all.count; i++)
        if (!findings[i].kind && findings[i].result.status == OPT_DONE && !findings[i].verdict.suspicious)
            VEC_PUSH(arena, &planter.cases, all.items[i]);
    planter.module = batch_print(planter.cases, optimizer.release, arena);
    planter.output = run_module(&planter, arena).output;
    plant(&command, &planter, prefixes, seed, wanted);
    lab_free(&lab);
    return 0;
}
