/* ubfuzz: runs a campaign. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "opt/pipeline.h"
#include "tools/command.h"
#include "tools/fuzz/screen.h"

#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "usage: ubfuzz -o DIR [options]\n"
    "Generates functions, optimizes and checks them, and writes each bug that it finds, reduced, to DIR/bugs.\n"
    "It runs until --time, --count or Ctrl-C; the same command goes on from where it stopped.\n"
    "Exit: 0 after a campaign, 1 at a bug with --stop-on-bug, 2 bad input.\n";

/* A usual pipeline that this optimizer lacks is left out. */
static void keep_accepted_arms(Command *command, Campaign *campaign) {
    size_t kept = 0;
    for (size_t i = 0; i < campaign->arms.count; i++) {
        Arm arm = campaign->arms.items[i];
        if ((kept && strcmp(arm.pipeline, campaign->arms.items[kept - 1].pipeline) == 0) ||
            pipeline_check(campaign->optimizer, arm.pipeline, &command->error))
            campaign->arms.items[kept++] = arm;
    }
    campaign->arms.count = kept;
    optimizer_close(campaign->optimizer);
    command_require(command, kept > 0);
}

int main(int count, char **words) {
    static Command command = {.name = "ubfuzz", .usage = usage};
    Optimizer optimizer;
    Screen screen = {.terminal = isatty(STDERR_FILENO)};
    Campaign campaign = {
        .optimizer = &optimizer,
        .report = screen_report,
        .state = &screen,
        .seed = hash_combine((uint64_t)(1e6 * clock_read(CLOCK_REALTIME)), (uint64_t)getpid()) % 1000000000};
    OptConfig config = {0};
    StringList pipelines = {0};
    StringList profiles = {0};
    uint64_t jobs = 1;
    const Option options[] = {
        {"o", "DIR", "the campaign's directory", .string = &campaign.directory},
        {"passes", "P", "a pipeline to test; may be repeated (default: instcombine, and others now and then)",
         .list = &pipelines},
        {"profile", "P", "mix, int, undef, vector, cfg, fp, memory or loop; may be repeated",
         .list = &profiles},
        {"seed", "N", "of the generator (default: the directory's, else a new one)", .number = &campaign.seed,
         .given = &campaign.seed_given},
        {"j", "N", "how many workers (default: 1)", .number = &jobs, .minimum = 1, .maximum = 1024},
        {"time", "TIME", "stop after so long, as in 90s, 10m or 2h", .seconds = &campaign.seconds},
        {"count", "N", "stop after so many functions", .number = &campaign.count, .minimum = 1,
         .maximum = INT64_MAX / 2},
        {"stop-on-bug", NULL, "stop at the first bug, with exit code 1", .flag = &campaign.stop_on_bug},
    };
    command_add_options(&command, options, COUNT_OF(options));
    command_add_optimizer_options(&command, &config);
    command_parse(&command, count, words);
    if (command.operands.count)
        command_fail(&command, "unexpected argument '%s' (see --help)", command.operands.items[0]);
    if (!campaign.directory)
        command_fail(&command, "give the campaign a directory, with -o DIR");
    command_open_optimizer(&command, &optimizer, config, pipelines.items, pipelines.count);
    if (!file_find_program(&command.arena, optimizer.program))
        command_fail(&command, "%s: no such program, and it is needed to confirm bugs", optimizer.program);
    command_require(&command,
                    campaign_plan(pipelines, profiles, optimizer.release, &campaign.arms, &command.error));
    keep_accepted_arms(&command, &campaign);
    campaign.jobs = (unsigned)jobs;
    screen.campaign = &campaign;

    CampaignResult result;
    bool finished = campaign_run(&campaign, &result, &command.error);
    screen_clear(&screen);
    command_require(&command, finished);
    command_print(&command, screen_summary(&campaign, &result, &command.arena));
    return campaign.stop_on_bug && result.hits;
}
