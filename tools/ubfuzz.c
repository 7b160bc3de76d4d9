/* ubfuzz: runs a campaign. */
#include "base/file.h"
#include "base/sandbox.h"
#include "base/self.h"
#include "compiler/run/targets.h"
#include "compiler/setup/llc_setups.h"
#include "fuzz/store/directory.h"
#include "tools/command.h"
#include "tools/fuzz/digest.h"
#include "tools/fuzz/display.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_BUG = 1, EXIT_UNDECIDED = 3 };
enum { FRESH_SEEDS = 1000000000 }; /* so that one is short enough to type again */

static const char usage[] =
    "Usage: ubfuzz -o DIR [options]\n"
    "Generates and mutates functions, optimizes and checks them, and writes each bug that it finds, reduced, to DIR/bugs.\n"
    "It runs until --time, --count or Ctrl-C; the same command goes on from where it stopped.\n"
    "\nExit status:\n0 after a campaign, 2 bad input or if nothing was checked.\n"
    "1 at a bug with --stop-on-bug, and after a new one with --fail-on-new; with either, 3 if a failure was left undecided.\n";

typedef struct {
    OptConfig config, baseline;
    StringList passes, profiles, seeds, known, focus;
    const char *shard, *summary;
    uint64_t jobs;
} Request;

/* Reads "K/N". */
static bool read_fraction(const char *text, uint64_t *part, uint64_t *whole) {
    char *end = NULL;
    *part = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '/' || !isdigit((unsigned char)end[1]))
        return false;
    *whole = strtoull(end + 1, &end, 10);
    return !*end;
}

/* Schedulers count from 0 or from 1, so N is another name for 0. */
static void choose_shard(const Command *command, const char *text, Campaign *campaign) {
    enum { MAX_SHARDS = 100000 };
    if (!read_fraction(text, &campaign->shard, &campaign->shards) || !campaign->shards ||
        campaign->shards > MAX_SHARDS || campaign->shard > campaign->shards)
        command_fail(command,
                     "--shard takes K/N, with K from 1 to N or from 0 to N-1, and N up to %d; not '%s'",
                     MAX_SHARDS, text);
    campaign->shard %= campaign->shards;
}

/* A campaign needs more of an `opt` than the other commands do: it must finish, and print its result. */
static void open_optimizer(Command *command, Optimizer *optimizer, OptConfig config, Pipelines pipelines) {
    command_require(command, optimizer_open(optimizer, config, &command->arena, &command->error) &&
                                 optimizer_check_output(optimizer, TIMEOUT_FULL, &command->error));
    command_open_optimizer(command, optimizer, config, pipelines.count);
    command_require(command,
                    command_check_pipelines(command, optimizer, pipelines) &&
                        (!config.llc ||
                         !target_of(llc_configured(&config, &command->arena).triple, &command->arena) ||
                         sandbox_check(&command->error)));
}

static int conclude(Command *command, const Campaign *campaign, const CampaignResult *result) {
    const CampaignStatus *status = &result->status;
    if ((campaign->stop_on_bug && result->hits) ||
        (campaign->fail_on_new && (digest_new_bugs(result, &command->arena).count || result->back.count)))
        return EXIT_BUG;
    if (campaign->stop_on_bug && result->unlike_any) {
        fprintf(
            stderr,
            "ubfuzz: the run ended with %s like no known bug; run the command again to reduce what is in the queue\n",
            string_counted(&command->arena, result->unlike_any, "failure"));
        return EXIT_BUG;
    }
    if (campaign_is_gate(campaign) && (status->recent.counts[COUNT_UNCONFIRMED] || result->unexplained))
        return EXIT_UNDECIDED;
    if (status->recent.counts[COUNT_FUNCTIONS] == status->recent.counts[COUNT_UNSUPPORTED] && !result->hits &&
        !self_interruption())
        command_fail(command, "nothing was checked: %s",
                     status->first_unsupported ? status->first_unsupported : "no batch finished in time");
    return 0;
}

/* Either may be given with one dash or two, and name one file by another path. */
static bool are_same_argument(const char *one, const char *other) {
    one += strspn(one, "-");
    other += strspn(other, "-");
    size_t name = strcspn(one, "=");
    return strcmp(one, other) == 0 || (one[name] && strncmp(one, other, name + 1) == 0 &&
                                       file_is_same(one + name + 1, other + name + 1));
}

static bool are_same_compiler(const Optimizer *one, const Optimizer *other, Arena *arena) {
    const StringList *arguments = &one->config.arguments;
    bool is_same = arguments->count == other->config.arguments.count &&
                   file_is_same(file_find_program(arena, one->config.llc ? one->llc : one->program),
                                file_find_program(arena, one->config.llc ? other->llc : other->program));
    for (size_t i = 0; is_same && i < arguments->count; i++)
        is_same = are_same_argument(arguments->items[i], other->config.arguments.items[i]);
    return is_same;
}

static void open_baseline(Command *command, Request *request, const Optimizer *tested, Optimizer *baseline) {
    OptConfig config = request->config;
    config.program = request->baseline.program;
    config.llc = request->baseline.llc;
    if (request->baseline.arguments.count)
        config.arguments = request->baseline.arguments;
    open_optimizer(command, baseline, config, (Pipelines){0});
    if (are_same_compiler(tested, baseline, &command->arena))
        command_fail(
            command,
            "the baseline, %s, is the program under test with the same arguments, so nothing could differ; %s",
            optimizer_tested_program(baseline),
            opt_loads_plugin(&config)
                ? "leave it out, or give it the older plugin with --baseline-opt-arg=-load-pass-plugin=OLD.so"
                : "name another build");
}

static void parse(Command *command, int count, char **words, Request *request, Campaign *campaign) {
    const Option options[] = {
        {"o", "DIR", "the campaign's directory", .string = &campaign->directory},
        {"passes", "P", "a pipeline to test; may be repeated (default: instcombine, and some sixty more)",
         .list = &request->passes},
        {"profile", "P", "mix, " GEN_PROFILE_NAMES "; may be repeated", .list = &request->profiles},
        {"seeds", "PATH", "a file or a directory of IR to mutate; may be repeated", .list = &request->seeds},
        {"focus", "NAME", "focus on a function or a source file of LLVM; may be repeated",
         .list = &request->focus},
        {"seed", "N", "of the generator (default: the directory's, else a new one)",
         .number = &campaign->seed, .given = &campaign->seed_given},
        {"j", "N", "how many processors to use (default: 1)", .number = &request->jobs, .minimum = 1,
         .maximum = 1024},
        {"time", "TIME", "stop after so long, as in 90s, 10m or 2h", .seconds = &campaign->seconds},
        {"count", "N", "stop after so many functions", .number = &campaign->count, .minimum = 1,
         .maximum = (uint64_t)1 << 44},
        {"stop-on-bug", NULL, "stop at the first bug, with exit code 1", .flag = &campaign->stop_on_bug},
        {"fail-on-new", NULL, "run to the end, and exit with 1 if a bug was added that is not known",
         .flag = &campaign->fail_on_new},
        {"summary", "FILE", "write the bugs that this run adds, and those that are fixed, as Markdown",
         .string = &request->summary},
        {"known", "DIR", "bugs not to report: a campaign, a directory of bugs, or one; may be repeated",
         .list = &request->known},
        {"baseline-opt", "PATH", "report only what this opt gets right, and favour where the two differ",
         .string = &request->baseline.program},
        {"baseline-opt-arg", "A",
         "an argument for that opt, in place of those of --opt-arg and --load-pass-plugin",
         .list = &request->baseline.arguments},
        {"baseline-llc", "PATH", "with --llc, report only what this llc gets right",
         .string = &request->baseline.llc},
        {"shard", "K/N", "be one of N campaigns that share a seed, and have no case in common",
         .string = &request->shard},
        {"blind", NULL, "do not let coverage guide the search", .flag = &campaign->blind},
    };
    command_add_options(command, options, COUNT_OF(options));
    command_add_optimizer_options(command, &request->config);
    command_parse(command, count, words);
    if (command->operands.count)
        command_fail(command, "unexpected argument '%s' (see --help)", command->operands.items[0]);
    if (!campaign->directory)
        command_fail(command, "give the campaign a directory, with -o DIR");
    if (request->baseline.arguments.count && !request->baseline.program)
        command_fail(command, "--baseline-opt-arg needs --baseline-opt");
    if (request->config.llc ? request->baseline.program : request->baseline.llc)
        command_fail(command, "--baseline-llc goes with --llc, and --baseline-opt does not");
    choose_shard(command, request->shard, campaign);
    campaign->jobs = (unsigned)request->jobs;
}

int main(int count, char **words) {
    static Command command = {.name = "ubfuzz", .usage = usage};
    Optimizer optimizer;
    Optimizer baseline;
    Request request = {.shard = "0/1", .jobs = 1};
    Screen screen = {.terminal = isatty(STDERR_FILENO)};
    Campaign campaign = {.optimizer = &optimizer,
                         .report = screen_report,
                         .state = &screen,
                         .seed = self_fresh_seed() % FRESH_SEEDS};
    screen.campaign = &campaign;
    parse(&command, count, words, &request, &campaign);
    command_add_plugins(&command, &request.config);
    campaign.is_all_generated = !request.seeds.count && !request.known.count &&
                                stats_say_all_is_generated(campaign.directory, &command.arena);
    if (campaign.is_all_generated)
        sandbox_allow_unconfined();
    Pipelines pipelines = command_parse_pipelines(&command, request.passes);
    open_optimizer(&command, &optimizer, request.config, pipelines);
    if (!file_find_program(&command.arena, request.config.llc ? optimizer.llc : optimizer.program))
        command_fail(&command, "%s: no such program, and it is needed to confirm bugs", optimizer.program);
    if (request.baseline.program || request.baseline.llc) {
        open_baseline(&command, &request, &optimizer, &baseline);
        campaign.baseline = &baseline;
    }
    for (size_t i = 0; i < request.known.count; i++)
        command_require(&command,
                        store_read_given(request.known.items[i], &campaign.silenced, &command.error));
    SeedUse use = {campaign_release(&campaign), &optimizer,
                   campaign_plain_pipeline(&campaign, &command.arena)};
    command_require(&command, seeds_load(request.seeds, use, &campaign.seeds, &command.error) &&
                                  campaign_plan(&campaign, pipelines, request.profiles, &command.error) &&
                                  campaign_set_focus(&campaign, request.focus, &command.error));
    campaign_add_large_workloads(&campaign, command.error.arena);
    if (campaign_is_focused(&campaign))
        fprintf(stderr, "Focus: %s.\n", campaign.focus->description);
    if (campaign.seems_far_from_focus)
        fprintf(stderr, "No pipeline came near it in a first trial, so it may need %s.\n",
                request.config.llc ? "another --triple, or no --llc" : "other --passes, or --llc");
    if (request.seeds.count)
        fputs(summary_of_seeds(&campaign.seeds, &command.arena), stderr);

    if (request
            .summary) /* so that a bad path shows now, and an earlier summary is not taken for this run's */
        command_require(&command, file_write(request.summary, "## ubhunt did not finish\n", &command.error));

    CampaignResult result;
    bool finished = campaign_run(&campaign, &result, &command.error);
    screen_clear(&screen);
    command_require(&command, finished);
    if (!self_interruption() &&
        !campaign_note_fixes(&campaign, request.summary || campaign.fail_on_new, &result, &command.error))
        fprintf(stderr, "ubfuzz: note: the old bugs were not all replayed: %s\n", command.error.message);
    const char *on_plugin = opt_loads_plugin(&optimizer.config) && !self_interruption()
                                ? summary_of_plugin(&campaign, &command.arena)
                                : "";
    if (request.summary)
        command_require(&command, file_write(request.summary,
                                             digest_of_run(&campaign, &result, on_plugin, &command.arena),
                                             &command.error));
    command_print(&command, summary_of_campaign(&campaign, &result, &command.arena));
    command_print(&command, on_plugin);
    return conclude(&command, &campaign, &result);
}
