/* ubreduce: shrinks a file that the optimizer gets wrong. */
#include "base/file.h"
#include "corpus/bug.h"
#include "ir/module.h"
#include "opt/pipeline.h"
#include "tools/command.h"
#include "tools/reduce/job.h"
#include "tools/reduce/run_line.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "usage: ubreduce FILE [options]\n"
    "Finds how the optimizer fails on FILE (a miscompilation, a crash, a hang or invalid output), and shrinks it.\n"
    "Without --passes it uses the file's RUN line, or else tries the usual passes and O1 to O3.\n"
    "Exit: 0 with a result, 1 if the file shows no failure, 2 bad input.\n";

static const char usual_pipelines[] =
    "instcombine instsimplify aggressive-instcombine reassociate sccp correlated-propagation constraint-elimination gvn "
    "early-cse simplifycfg jump-threading bdce vector-combine slp-vectorizer sroa dse memcpyopt licm indvars O1 O2 O3";

static void add_usual_pipelines(Command *command, ReduceJob *job) {
    StringList usual = string_split(&command->arena, usual_pipelines, " ");
    for (size_t i = 0; i < usual.count; i++) {
        const char *pipeline = pipeline_normalise(usual.items[i], job->optimizer->release, &command->arena);
        if (pipeline_check(job->optimizer, pipeline, &command->error))
            VEC_PUSH(&command->arena, &job->pipelines, pipeline);
    }
    optimizer_close(job->optimizer);
    command_require(command, job->pipelines.count > 0);
}

/* As with llvm-reduce, a bare name may be a file in the working directory. */
static void find_test(Command *command, ReduceJob *job) {
    const char *here = strchr(job->test, '/')
                           ? NULL
                           : file_find_program(&command->arena, file_join(&command->arena, ".", job->test));
    const char *found = here ? here : file_find_program(&command->arena, job->test);
    if (!found)
        command_fail(command, "%s: no such program, or it is not executable", job->test);
    if (job->report || job->pipelines.count)
        command_fail(command, "--test decides what fails, so it goes with neither --passes nor --report");
    job->test = found;
}

/* Before any work is done: the results must have somewhere to go, and that must not be the input. */
static void check_destinations(Command *command, const ReduceJob *job) {
    if (file_is_same(job->path, job->output))
        command_fail(command, "%s: the result would overwrite the input; name another file with -o",
                     job->path);
    command_require(command, file_check_writable(job->output, &command->error));
    if (!job->report)
        return;
    StringList names = string_split(&command->arena, bug_file_names, " ");
    for (size_t i = 0; i < names.count; i++)
        if (file_is_same(job->path, file_join(&command->arena, job->report, names.items[i])))
            command_fail(command,
                         "%s: the report would overwrite the input; name another directory with --report",
                         job->path);
    bool existed = file_exists(job->report);
    command_require(command, file_make_directory(job->report, &command->error));
    if (!existed)
        rmdir(job->report); /* until there is something to report */
}

static int run(Command *command, ReduceJob *job) {
    Helper helper = {.function = reduce_job_serve, .state = job, .megabytes = 2 * (size_t)OPT_MEGABYTES};
    ProcessResult result;
    command_require(command, helper_send(&helper, &(Text){0}, INFINITY, &command->error));
    helper_receive(&helper, &command->arena, &result);
    helper_stop(&helper);
    if (job->progress >= 0)
        fputs("\r\033[K", stderr);
    if (!process_succeeded(&result))
        command_fail(command, "%s: could not be processed (%s) %s", job->path,
                     process_describe_end(&result, &command->arena),
                     string_first_line(&command->arena, text_string(&result.errors)));
    int code = result.output.bytes[0] - '0';
    if (code == REDUCE_DONE)
        command_print(command, string_format(&command->arena, "%s\n", result.output.bytes + 1));
    else
        fprintf(stderr, "ubreduce: %s\n", result.output.bytes + 1);
    return code;
}

int main(int count, char **words) {
    static Command command = {.name = "ubreduce", .usage = usage};
    Optimizer optimizer;
    OptConfig config = {0};
    ReduceJob job = {.optimizer = &optimizer, .output = "reduced.ll", .contents = {.arena = &command.arena}};
    const Option options[] = {
        {"passes", "P", "the pipeline that fails, as in opt -passes; or O1, O2, O3", .list = &job.pipelines},
        {"o", "FILE", "where the result goes (default: reduced.ll)", .string = &job.output},
        {"report", "DIR", "also write a report, a pair file and a regression test", .string = &job.report},
        {"test", "CMD", "reduce by this test, as llvm-reduce does: exit 0 is interesting",
         .string = &job.test},
        {"test-arg", "A", "an argument for the test, before the file; may be repeated",
         .list = &job.test_arguments},
        {"disable-undef-input", NULL, "ignore bugs that need an undef argument",
         .flag = &job.no_undef_inputs},
        {"time", "TIME", "settle for the best result after so long", .seconds = &job.seconds},
    };
    command_add_options(&command, options, COUNT_OF(options));
    command_add_optimizer_options(&command, &config);
    command_parse(&command, count, words);
    if (command.operands.count != 1)
        command_fail(&command, "give one file to reduce (see --help)");
    job.path = command.operands.items[0];
    command_require(&command, file_read(job.path, &job.contents, &command.error));
    if (job.test)
        find_test(&command, &job);
    else if (!job.pipelines.count && !ir_is_bitcode(&job.contents)) {
        Text decoded = ir_decode_text(&job.contents, &command.arena);
        RunLines lines = run_lines_read(text_string(&decoded), &command.arena);
        job.pipelines = lines.pipelines;
        config.triple = config.triple ? config.triple : lines.triple;
        config.cpu = config.cpu ? config.cpu : lines.cpu;
    }
    command_open_optimizer(&command, &optimizer, config, job.pipelines.items, job.pipelines.count);
    if (!job.pipelines.count && !job.test)
        add_usual_pipelines(&command, &job);
    check_destinations(&command, &job);
    job.progress = isatty(STDERR_FILENO) ? dup(STDERR_FILENO) : -1;
    return run(&command, &job);
}
