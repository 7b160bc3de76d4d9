/* An item is a .ll file that begins with a comment, which holds a line of JSON. */
#include "fuzz/store/queue.h"

#include "base/file.h"
#include "base/json.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { QUEUE_FORMAT = 1 };

static const char taken_prefix[] = ".claimed-";
static const char held_prefix[] = ".held-";

static const char *print_item(const CampaignContext *context, const QueueItem *item, Arena *arena) {
    json_t *header = json_pack("{s:i, s:I, s:I, s:I, s:I, s:s, s:b}", "format", QUEUE_FORMAT, "seed",
                               (json_int_t)item->seed, "case", (json_int_t)item->number, "arm",
                               (json_int_t)item->plan.workload, "sighting", (json_int_t)item->sighting,
                               "kind", failure_name(item->kind), "undef", item->has_undef);
    json_put_number(header, "parentage", item->plan.kind);
    json_put_string(header, "form", string_format(arena, "%016" PRIx64, item->form), arena);
    json_put_string(header, "passes", item->pipeline->text, arena);
    json_put_string(header, "llvm", context->campaign->optimizer->version, arena);
    if (item->detail)
        json_put_string(header, "detail", item->detail, arena);
    if (item->is_of_batch) {
        json_object_set_new(header, "batch", json_true());
        json_put_string(header, "function", item->function, arena);
    }
    return string_format(arena, "; %s%s", json_take_text(header, JSON_COMPACT, arena),
                         text_string(&item->module));
}

static const char *path_of(const CampaignContext *context, const QueueItem *item, Arena *arena) {
    return string_format(arena, "%s/%s-%" PRIu64 "-%" PRIu64 ".ll", context->queue,
                         item->is_of_batch ? "batch" : "failure", item->seed, item->number);
}

bool queue_add(const CampaignContext *context, const QueueItem *item, Error *error) {
    return file_write(path_of(context, item, error->arena), print_item(context, item, error->arena), error);
}

static bool parse_item(const char *path, Text file, QueueItem *item, Error *error) {
    Arena *arena = error->arena;
    const char *line = string_first_line(arena, text_string(&file));
    json_t *header = json_read_text(path, line + strspn(line, "; "), QUEUE_FORMAT, error);
    const char *form = json_get_string(header, "form", arena);
    const char *kind = json_get_string(header, "kind", arena);
    *item = (QueueItem){
        .pipeline = pipeline_parse(json_get_string(header, "passes", arena), arena),
        .version = json_get_string(header, "llvm", arena),
        .seed = json_get_number(header, "seed"),
        .number = json_get_number(header, "case"),
        .plan = {json_get_number(header, "arm"), .kind = (BatchKind)json_get_number(header, "parentage")},
        .form = form ? strtoull(form, NULL, 16) : 0,
        .sighting = json_get_number(header, "sighting"),
        .kind = kind ? failure_named(kind) : FAILURE_MISCOMPILE,
        .detail = json_get_string(header, "detail", arena),
        .has_undef = json_is_true(json_object_get(header, "undef")),
        .is_of_batch = json_is_true(json_object_get(header, "batch")),
        .function = json_get_string(header, "function", arena),
        .module = file};
    json_decref(header);
    return header &&
           (item->pipeline || FAIL(error, "%s:1: not an item of the queue: it names no passes", path));
}

bool queue_read(const char *path, QueueItem *item, Error *error) {
    Text file = {.arena = error->arena};
    return file_read(path, &file, error) && parse_item(path, file, item, error);
}

const char *queue_module(const QueueItem *item) {
    const char *end = strchr(text_string(&item->module), '\n');
    return end ? end + 1 : "";
}

static const char *held_path(const CampaignContext *context, pid_t worker, Arena *arena) {
    return string_format(arena, "%s/%s%d", context->queue, held_prefix, worker);
}

/* A NUL ends each item, so one that was cut short can be told. */
bool queue_hold(const CampaignContext *context, const QueueItem *item, Error *error) {
    const char *path = held_path(context, getpid(), error->arena);
    const char *text = print_item(context, item, error->arena);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE);
    bool is_written = (file >= 0 && file_write_all(file, text, strlen(text) + 1)) ||
                      FAIL(error, "%s: cannot write: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return is_written;
}

void queue_release(const CampaignContext *context, Arena *arena) {
    unlink(held_path(context, getpid(), arena));
}

static bool recover_file(const CampaignContext *context, const char *path, Error *error) {
    Text held = {.arena = error->arena};
    if (!file_read(path, &held, error))
        return false;
    for (size_t at = 0; at + strlen(text_string(&held) + at) < held.length;
         at += strlen(held.bytes + at) + 1) {
        QueueItem item;
        if (parse_item(path, text_view(held.bytes + at), &item, error) &&
            !file_write(path_of(context, &item, error->arena), held.bytes + at, error))
            return false;
    }
    unlink(path);
    return true;
}

bool queue_recover(const CampaignContext *context, pid_t worker, Error *error) {
    StringList paths = file_list_hidden(context->queue, held_prefix, error->arena);
    const char *wanted = file_base_name(held_path(context, worker, error->arena));
    for (size_t i = 0; i < paths.count; i++)
        if ((!worker || strcmp(file_base_name(paths.items[i]), wanted) == 0) &&
            !recover_file(context, paths.items[i], error))
            return false;
    return true;
}

const char *queue_taken_path(const CampaignContext *context, const char *name, Arena *arena) {
    return string_format(arena, "%s/%s%s", context->queue, taken_prefix, name);
}

const char *queue_take(const CampaignContext *context, const char *name, Arena *arena) {
    const char *taken = queue_taken_path(context, name, arena);
    return rename(file_join(arena, context->queue, name), taken) == 0 ? taken : NULL;
}

StringList queue_taken_paths(const CampaignContext *context, Arena *arena) {
    return file_list_hidden(context->queue, taken_prefix, arena);
}

void queue_put_back(const char *taken, Arena *arena) {
    const char *name = file_base_name(taken);
    rename(taken, string_format(arena, "%.*s%s", (int)(name - taken), taken, name + strlen(taken_prefix)));
}
