/* ubreduce: shrinks a file that the optimizer gets wrong. */
#include "base/clock.h"
#include "base/file.h"
#include "base/self.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/llc_setups.h"
#include "compiler/setup/settle.h"
#include "report/bug.h"
#include "tools/command.h"
#include "tools/reduce/program.h"
#include "workflow/reduce/job.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "Usage: ubreduce FILE... [options]\n"
    "Finds how the optimizer fails on FILE (a miscompilation, a crash, a hang or invalid output), and shrinks it.\n"
    "FILE is IR, C, C++ or Rust, or the script that a crashing clang leaves. A program with a main is also run, before and after.\n"
    "A program may have several files of C and C++, or a compile_commands.json, followed by the files of it to build if not all.\n"
    "Without --passes it uses the file's RUN lines for opt and llc, or else tries each pass that it knows, and O1 to O3.\n"
    "\nExit status:\n0 with a result, 1 if the file shows no failure or the program's own undefined behaviour is the cause, 2 bad input.\n";

/* As with llvm-reduce, a bare name may be a file in the working directory. */
static const char *find_test(Command *command, const char *name) {
    const char *here =
        strchr(name, '/') ? NULL : file_find_program(&command->arena, file_join(&command->arena, ".", name));
    const char *found = here ? here : file_find_program(&command->arena, name);
    StringList words = {0};
    if (!found && string_split_shell_words(&command->arena, name, &words) && words.count > 1)
        command_fail(
            command,
            "--test takes one program, and no shell sees it; give each further word with --test-arg, as in --test %s --test-arg=%s%s",
            words.items[0], words.items[1],
            words.count > 2 ? string_format(&command->arena, " --test-arg=%s", words.items[2]) : "");
    if (!found)
        command_fail(command, "%s: no such program, or it is not executable", name);
    return found;
}

/* Before any work is done: the result must have somewhere to go, and that must not be the input. */
static void choose_output(Command *command, const BuildOptions *build, ReduceJob *job, bool in_place) {
    if (in_place && (job->output || !file_is_regular(job->path)))
        command_fail(command, "--in-place needs a file to replace, and does not go with -o");
    if (!job->output)
        job->output = in_place ? job->path : "reduced.ll";
    if (in_place && source_needs_compiler(job->program.files.items[0].path))
        command_fail(command, "the result is IR, so it cannot replace %s", job->path);
    job->prints_result = strcmp(job->output, "-") == 0;
    if (job->prints_result)
        return;
    if (!in_place && file_is_same(job->path, job->output))
        command_fail(
            command,
            "%s: the result would overwrite the input; name another file with -o, or give --in-place",
            job->path);
    program_require_apart(command, build, job, job->output, "-o");
    command_require(command, file_check_writable(job->output, &command->error));
}

/* The same for the report. */
static void check_report_directory(Command *command, const BuildOptions *build, const ReduceJob *job) {
    StringList names = string_split(&command->arena, bug_file_names, " ");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(&command->arena, job->report, names.items[i]);
        program_require_apart(command, build, job, path, "--report");
        if (file_is_same(job->path, path))
            command_fail(command,
                         "%s: the report would overwrite the input; name another directory with --report",
                         job->path);
    }
    bool existed = file_exists(job->report);
    command_require(command, file_make_directory(job->report, &command->error));
    if (!existed)
        rmdir(job->report); /* until there is something to report */
}

/* Each line of `warnings`. */
static void warn(Command *command, const char *warnings) {
    StringList lines = string_split(&command->arena, warnings, "\n");
    for (size_t i = 0; i < lines.count; i++)
        fprintf(stderr, "ubreduce: warning: %s\n", lines.items[i]);
}

static int run(Command *command, ReduceJob *job) {
    struct stat before = {0};
    struct stat after = {0};
    stat(job->output, &before);
    ReduceReply reply;
    ProcessResult result;
    bool finished = reduce_job_run(job, &reply, &result, &command->arena);
    if (job->progress >= 0)
        fputs("\r\033[K", stderr);
    stat(job->output, &after);
    bool saved = !job->prints_result && (before.st_ino != after.st_ino || before.st_mtime != after.st_mtime);
    const char *so_far =
        saved ? string_format(&command->arena, "; the best result so far is in %s", job->output) : "";
    if (!finished && self_interruption()) {
        fprintf(stderr, "ubreduce: interrupted%s\n",
                saved || job->prints_result ? so_far : " before there was a result");
        signal(self_interruption(), SIG_DFL);
        raise(self_interruption());
    }
    if (!finished)
        command_fail(command, "%s: could not be processed (%s) %s%s", job->path,
                     process_describe_end(&result, &command->arena),
                     string_first_line(&command->arena, text_string(&result.errors)), so_far);

    warn(command, reply.warnings);
    if (reply.result)
        command_print(command, reply.result);
    if (reply.code == REDUCE_DONE && !job->prints_result)
        command_print(command, string_format(&command->arena, "%s\n", reply.message));
    else
        fprintf(stderr, "ubreduce: %s\n", reply.message);
    return reply.code;
}

static Setups setups_of_pipelines(Command *command, Pipelines pipelines, OptConfig config) {
    Setups setups = {0};
    for (size_t i = 0; i < pipelines.count; i++)
        VEC_PUSH(&command->arena, &setups, (Setup){pipelines.items[i], .config = config});
    return setups;
}

static Setups setups_of_file(Command *command, const ReduceJob *job) {
    StringList notes = {0};
    bool is_for_llc = job->optimizer->config.llc;
    Setups setups = is_for_llc
                        ? (Setups){0}
                        : setups_from_run_lines(job->optimizer, &job->contents, &notes, &command->arena);
    Setups of_llc = llc_setups_from_run_lines(job->optimizer, &job->contents, &notes, &command->arena);
    for (size_t i = 0; i < of_llc.count; i++)
        VEC_PUSH(&command->arena, &setups, of_llc.items[i]);
    for (size_t i = 0; i < notes.count; i++)
        fprintf(stderr, "ubreduce: note: %s\n", notes.items[i]);
    if (setups.count)
        return setups;
    return is_for_llc ? llc_usual_setups(job->optimizer, &command->arena)
                      : setups_of_known_passes(job->optimizer, &job->contents, &command->arena);
}

int main(int count, char **words) {
    static Command command = {.name = "ubreduce", .usage = usage};
    Optimizer optimizer;
    OptConfig config = {0};
    ReduceJob job = {
        .optimizer = &optimizer, .contents = {.arena = &command.arena}, .jobs = 1, .progress = -1};
    StringList passes = {0};
    bool in_place = false;
    double seconds = INFINITY;
    const char *expected = "";
    const Option options[] = {
        {"passes", "P", "the pipeline that fails, as in opt -passes; or O1, O2, O3", .list = &passes},
        {"o", "FILE", "where the result goes; - is standard output (default: reduced.ll)",
         .string = &job.output},
        {"output", .string = &job.output},
        {"in-place", NULL, "replace FILE with the result", .flag = &in_place},
        {"report", "DIR", "also write a report, a pair file and a regression test", .string = &job.report},
        {"no-c", NULL, "for the report, leave out the slow search for a C program that shows the bug",
         .flag = &job.skips_c},
        {"test", "CMD", "reduce by this test, as llvm-reduce does: exit 0 is interesting",
         .string = &job.test.program},
        {"test-arg", "A", "an argument for the test, before the file; may be repeated",
         .list = &job.test.arguments, .may_be_empty = true},
        {"j", "N", "how many runs of the test, or of a crashing opt, at once (default: 1)",
         .number = &job.jobs, .minimum = 1, .maximum = 256},
        {"disable-undef-input", NULL, "ignore bugs that need an undef argument",
         .flag = &job.no_undef_inputs},
        {"time", "TIME", "settle for the best result after so long", .seconds = &seconds},
        /* These two are for older_llvm_reduce.c. */
        {"judge", .string = &job.directory},
        {"expect", .string = &expected},
    };
    command_add_options(&command, options, COUNT_OF(options));
    BuildOptions build = {0};
    program_add_options(&command, &build, &job.program);
    command_add_optimizer_options(&command, &config);
    command_parse(&command, count, words);
    Pipelines pipelines = command_parse_pipelines(&command, passes);
    program_take_operands(&command, &build, &job);
    job.deadline = config.deadline = clock_now() + seconds;
    if (job.directory) {
        command_require(&command, file_read_text(job.path, &job.contents, &command.error));
        command_require(&command, optimizer_open(&optimizer, config, &command.arena, &command.error));
        job.setups = setups_of_pipelines(&command, pipelines, config);
        return !older_reducer_test(&job, expected, &command.arena);
    }
    if (job.test.program)
        job.test.program = find_test(&command, job.test.program);
    if (job.test.program && pipelines.count)
        command_fail(&command, "--test decides what fails, so it does not go with --passes");
    const SourceFile *first = job.program.files.items;
    if (!job.test.program && !pipelines.count && !config.llc && source_needs_compiler(first->path)) {
        job.uses_own_levels = first->language != LANGUAGE_IR;
        const char *level = job.uses_own_levels ? source_file_level(first, &command.arena)
                                                : source_level(job.path, &build.source, &command.arena);
        VEC_PUSH(&command.arena, &pipelines, pipeline_parse(level, &command.arena));
    }
    if (!job.test.program && job.test.arguments.count)
        command_fail(&command, "--test-arg needs --test");
    choose_output(&command, &build, &job, in_place);
    if (job.report)
        check_report_directory(&command, &build, &job);

    command_open_optimizer(&command, &optimizer, config, pipelines.count);
    job.progress = isatty(STDERR_FILENO) ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0) : -1;
    program_read(&command, &build, &job);
    optimizer.config.file_triple = settle_file_triple(&optimizer, &job.contents, &command.arena);
    command_require(&command, command_check_pipelines(&command, &optimizer, pipelines));
    job.setups = job.test.program || pipelines.count
                     ? setups_of_pipelines(&command, pipelines, optimizer.config)
                     : setups_of_file(&command, &job);
    return run(&command, &job);
}
