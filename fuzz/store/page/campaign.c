/* The top of a campaign's page: its figures and plots, and the failures that have not become bugs. */
#include "base/file.h"
#include "fuzz/store/page/parts.h"
#include "fuzz/store/unconfirmed.h"

/* The failures in the queue that have one kind and one pass. */
typedef struct {
    const char *name;
    size_t count;
} QueueGroup;

typedef VEC(QueueGroup) QueueGroups;

static void add_figure(Text *text, const char *name, const char *value) {
    text_add(text, "<div>");
    page_add_element(text, "dt", name);
    page_add_element(text, "dd", value);
    text_add(text, "</div>\n");
}

static void add_figures(Text *text, const CampaignStatus *status, const History *history) {
    Arena *arena = text->arena;
    uint64_t coverage = history->count ? history_most_coverage(history, history->count - 1) : 0;
    text_add(text, "<dl class=figures>\n");
    add_figure(text, "functions", string_with_commas(arena, status->all.counts[COUNT_FUNCTIONS]));
    add_figure(text, "failures", string_with_commas(arena, status->all.counts[COUNT_FAILURES]));
    add_figure(text, "CPU time", string_duration(arena, status->all.cpu_seconds));
    add_figure(text, "cases in the corpus", string_with_commas(arena, status->corpus));
    if (status->feedback)
        add_figure(text, status->feedback,
                   string_with_commas(arena, coverage > status->coverage ? coverage : status->coverage));
    text_add(text, "</dl>\n");
}

static void count_in_group(QueueGroups *groups, const char *name, Arena *arena) {
    size_t place = 0;
    while (place < groups->count && strcmp(groups->items[place].name, name) != 0)
        place++;
    if (place == groups->count)
        VEC_PUSH(arena, groups, (QueueGroup){name, 0});
    groups->items[place].count++;
}

/* A running campaign takes files out of the queue meanwhile, so one that cannot be read is left out. */
static void add_queue(Text *text, const char *directory) {
    Arena *arena = text->arena;
    Error ignored = {.arena = arena};
    const char *queue = file_join(arena, directory, "queue");
    StringList names = {0};
    QueueGroups groups = {0};
    size_t total = 0;
    file_list(queue, arena, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        QueueItem item;
        if (!queue_read(file_join(arena, queue, names.items[i]), &item, &ignored))
            continue;
        const char *pass = pipeline_pass_name(item.pipeline, arena);
        count_in_group(&groups, string_format(arena, "%s, %s", pass, failure_name(item.kind)), arena);
        total++;
    }
    if (!total) {
        text_add(text, "<p id=queue>No failure waits in the queue.</p>\n");
        return;
    }
    text_printf(text,
                "<details id=queue><summary>Still in the queue: %s, which may be further bugs</summary>"
                "<p>The campaign goes on with them when it runs again with the same LLVM.</p><ul>\n",
                string_counted(arena, total, "failure"));
    for (const QueueGroup *group = groups.items; group < groups.items + groups.count; group++)
        page_add_element(text, "li", string_format(arena, "%s: %zu", group->name, group->count));
    text_add(text, "</ul></details>\n");
}

static void add_unconfirmed(Text *text, const char *directory) {
    UnconfirmedList list = unconfirmed_list(directory, text->arena);
    if (!list.count)
        return;
    text_printf(text, "<details id=unconfirmed><summary>Not confirmed: %s</summary><ul>\n",
                string_counted(text->arena, list.count, "failure"));
    for (const Unconfirmed *failure = list.items; failure < list.items + list.count; failure++) {
        const char *name = file_base_name(failure->path);
        text_add(text, "<li>");
        page_add_link(text, page_address("unconfirmed/", name, text->arena), name);
        text_add(text, ": ");
        text_add_markup(text, failure->why);
        text_add(text, "</li>\n");
    }
    text_add(text, "</ul></details>\n");
}

void page_add_campaign(Text *text, const char *directory, const CampaignStatus *status,
                       const History *history) {
    add_figures(text, status, history);
    page_add_plots(text, history);
    add_queue(text, directory);
    add_unconfirmed(text, directory);
    text_add(
        text,
        page_kind_of_file(file_join(text->arena, directory, "reach.html"), text->arena) == PAGE_OF_CAMPAIGN
            ? "<p><a href=reach.html>Which of LLVM's rewrites have run, and which never have</a></p>\n"
            : "<p><code>ubcorpus reach</code> on this directory adds a list of LLVM's rewrites that have never run.</p>\n");
}
