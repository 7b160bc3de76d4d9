/* libFuzzer as a campaign's guide. It keeps the corpus, and decides by each entry's features which deserves
 * to be mutated next. The mutating and running is left to the workers, which do it in batches, and may die:
 * so where libFuzzer asks for a mutant, we pass its choice on to them, and hand it whatever they have found
 * since. */
#include "base/clock.h"
#include "base/file.h"
#include "base/usage.h"
#include "fuzz/context.h"
#include "fuzz/libfuzzer/counters.h"
#include "fuzz/libfuzzer/interface.h"

#include <inttypes.h>
#include <unistd.h>

/* libFuzzer's callbacks can be passed no state. */
static struct {
    const CampaignContext *context;
    uint64_t news_read;
    Arena scratch;
} guide;

/* The workers have run it already, and noted its features. */
static int show_features(const uint8_t *data, size_t size) {
    EntryHeader header =
        entry_header(arena_substring(&guide.scratch, (const char *)data, size), &guide.scratch);
    for (unsigned i = 0; i < header.feature_count; i++)
        counters_show(header.features[i]);
    if (!header.feature_count) /* libFuzzer will not start with no feature at all */
        counters_show(0);
    arena_reset(&guide.scratch);
    return 0;
}

/* One that is not for any of this run's pipelines may still suit the first. */
static void pass_on(const uint8_t *data, size_t size) {
    const CampaignContext *context = guide.context;
    const char *text = arena_substring(&guide.scratch, (const char *)data, size);
    const Pipeline *pipeline = entry_header(text, &guide.scratch).pipeline;
    context->mailbox->chosen_count++;
    if (!pipeline || size >= ENTRY_BYTES)
        return;
    mailbox_post_chosen(
        context->mailbox,
        campaign_workload_with(context->campaign, pipeline) % context->campaign->workloads.count, text);
}

/* 0 if there is none, or the entry is gone, or is only now being announced. */
static size_t read_news(uint8_t *data, size_t most) {
    const char *name = mailbox_next_news(guide.context->mailbox, &guide.news_read, &guide.scratch);
    Text file = {.arena = &guide.scratch};
    if (!name || !*name || !file_read(name, &file, &(Error){.arena = &guide.scratch}) || file.length > most)
        return 0;
    memcpy(data, text_string(&file), file.length);
    return file.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    (void)seed;
    const Mailbox *mailbox = guide.context->mailbox;
    for (;; clock_sleep(0.02)) {
        size_t length = read_news(data, most);
        if (length)
            return length;
        if (mailbox->chosen_count < mailbox->chosen_wanted) {
            pass_on(data, size);
            return size;
        }
        guide.context->slot->cpu_seconds = usage_own_cpu_seconds();
    }
}

/* libFuzzer does not write its files by rename, so it gets no directory, only the files to read. */
static void run_guide(const CampaignContext *context) {
    Arena arena = {0};
    Error error = {.arena = &arena};
    StringList names;
    guide.context = context;
    guide.news_read = context->mailbox->news_count;
    if (!file_list(context->corpus, &arena, &names, &error) || chdir(context->corpus) != 0)
        control_fail(context->control, error.message ? error.message : "cannot enter the corpus");
    Text inputs = text_of(&arena, "-seed_inputs=");
    for (size_t i = 0, listed = 0; i < names.count; i++)
        if (!strchr(names.items[i], ',') && *names.items[i] != '@')
            text_printf(&inputs, "%s%s", listed++ ? "," : "", names.items[i]);
    const char *flags = string_format(
        &arena,
        "ubfuzz -seed=%" PRIu64
        " -max_len=%d -mutate_depth=1 -cross_over=0 -reduce_inputs=0 -use_counters=0 -entropic=0 -prefer_small=0 "
        "-verbosity=0 -timeout=0 -rss_limit_mb=0 -detect_leaks=0 -handle_segv=0 -handle_abrt=0 -handle_int=0 -handle_term=0 -report_slow_units=100000 %s",
        1 + (context->campaign->seed % INT32_MAX), ENTRY_BYTES, names.count ? text_string(&inputs) : "");
    StringList words = string_split(&arena, flags, " ");
    int count = (int)words.count;
    VEC_PUSH(&arena, &words, NULL);
    char **arguments = (char **)words.items;
    _exit(LLVMFuzzerRunDriver(&count, &arguments, show_features));
}

void (*const guide_main)(const CampaignContext *context) = run_guide;
