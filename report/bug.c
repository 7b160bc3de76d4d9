/* Writing a bug's files. */
#include "report/bug.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/pipeline/pipeline.h"
#include "oracle/native/execute.h"
#include "report/directives.h"
#include "report/record.h"

#include <unistd.h>

const char bug_file_names[] =
    "original.ll reduced.ll pair.ll symbolic.ll test.ll upstream.ll repro.c program.ll report.md bug.json";

/* How each tool's test.ll and upstream.ll are written. */
static const struct {
    const char *(*own)(const Bug *bug, Arena *arena);
    const char *(*upstream)(const Bug *bug, Arena *arena);
} tests[TOOLS] = {[TOOL_OPT] = {bug_lit_test, bug_upstream_test},
                  [TOOL_LLC] = {bug_llc_lit_test, bug_llc_upstream_test}};

void bug_try_releases(Bug *bug, Optimizers installed, Oracle *oracle, Arena *arena) {
    const Finding *finding = &bug->finding;
    Reproducer reproducer = {text_of(arena, bug->reduced), finding->pipeline,
                             bug->optimizer->config,       finding->kind,
                             finding->needs_undef,         finding->result.detail};
    bool listed = false;
    for (size_t i = 0; i <= installed.count; i++) {
        const Optimizer *other = i < installed.count ? &installed.items[i] : NULL;
        if (!listed && (!other || strverscmp(other->version, bug->optimizer->version) >= 0)) {
            VEC_PUSH(arena, &bug->releases,
                     (Sighting){bug->optimizer->version, PRESENCE_AFFECTED,
                                .output = text_string(&finding->result.output)});
            listed = true;
        }
        if (!other || strcmp(other->version, bug->optimizer->version) == 0 ||
            opt_loads_plugin(&bug->optimizer->config))
            continue;
        /* What crashes one release may hang each of the others. */
        Optimizer program = finding->kind == FAILURE_MISCOMPILE ? optimizer_as_program(other)
                                                                : replay_with_short_limit(other);
        VEC_PUSH(arena, &bug->releases, replay_bug(&reproducer, &program, oracle, arena));
    }
}

static void put_origin(json_t *object, const Bug *bug, Arena *arena) {
    const BugOrigin *origin = &bug->origin;
    json_put_string(object, "first_seen", record_now(arena), arena);
    json_put_string(object, "known_as", bug->known_as, arena);
    json_put_string(object, "upstream", bug->upstream, arena);
    json_put_number(object, "hits", !bug->is_variant);
    json_put_number(json_member(object, "hits_by_origin"),
                    origin->campaign
                        ? origin->campaign
                        : string_format(arena, "file-%08x", (unsigned)hash_string(origin->original)),
                    !bug->is_variant);
    json_object_set_new(object, "seed",
                        origin->campaign ? json_integer((json_int_t)origin->seed) : json_null());
    json_object_set_new(object, "case",
                        origin->campaign ? json_integer((json_int_t)origin->case_number) : json_null());
    json_object_set_new(object, "related", json_of_strings(bug->related, arena));
}

static const char *bug_json(const Bug *bug, json_t *checksums, Arena *arena) {
    const Finding *finding = &bug->finding;
    const OptConfig *config = &bug->optimizer->config;
    json_t *object = json_pack("{s:i}", "format", BUG_FORMAT);
    json_put_string(object, "id", bug->id, arena);
    json_put_string(object, "title", bug->title, arena);
    json_put_string(object, "kind", failure_name(finding->kind), arena);
    json_put_string(object, "reason", bug->description.reason, arena);
    json_object_set_new(object, "needs_undef", json_of_answer(finding->needs_undef));
    json_put_string(object, "tool", finding->pipeline->tool->name, arena);
    if (finding->pipeline->tool->id == TOOL_LLC)
        json_put_string(object, "llc", bug->optimizer->llc, arena);
    json_put_string(object, "passes", finding->pipeline->passes, arena);
    json_put_string(object, "pass", bug->pass, arena);
    json_put_string(object, "llvm", bug->optimizer->version, arena);
    json_put_string(object, "opt", bug->optimizer->program, arena);
    if (bug->optimizer->library)
        json_put_string(object, "libllvm", bug->optimizer->library, arena);
    json_t *arguments = json_of_strings(config->arguments, arena);
    json_t *tuning = json_of_strings(finding->pipeline->options, arena);
    json_array_extend(arguments, tuning);
    json_decref(tuning);
    json_object_set_new(object, "opt_args", arguments);
    json_put_string(object, "triple", config->triple, arena);
    json_put_string(object, "mcpu", config->cpu, arena);
    json_put_string(object, "signature", bug->cause.identity.signature, arena);
    record_put_signature(object, bug->cause.signature.pass, op_set_names(&bug->cause.signature.before, arena),
                         arena);
    json_put_cause(object, &bug->cause, arena);
    json_put_impact(object, &bug->impact, arena);
    record_clear_status(object);
    put_origin(object, bug, arena);
    json_put_number(object, "instructions", subject_instruction_count(finding->subject));
    json_object_set_new(object, "checksums", checksums);
    json_t *releases = json_object();
    for (size_t i = 0; i < bug->releases.count; i++)
        json_put_string(releases, bug->releases.items[i].version,
                        presence_name(bug->releases.items[i].presence), arena);
    json_object_set_new(object, "releases", releases);
    json_put_string(object, "regressed_in", replay_regressed_in(bug->releases, bug->optimizer->version),
                    arena);
    json_put_string(object, "baseline", bug->baseline ? bug->baseline->version : NULL, arena);
    if (bug->description.counterexample)
        json_object_set_new(object, "counterexample",
                            json_of_explanation(bug->description.counterexample, arena));
    if (bug->description.execution)
        json_object_set_new(object, "execution", json_of_execution(bug->description.execution, arena));
    return json_take_text(object, JSON_INDENT(2), arena);
}

const char *bug_checksum(const Text *contents, Arena *arena) {
    return string_format(arena, "%08x", (unsigned)hash_bytes(0, contents->bytes, contents->length));
}

static bool write_files(const Bug *bug, const char *directory, Error *error) {
    Arena *arena = error->arena;
    const char *pair = bug->description.pair ? string_format(arena, "; ubcheck --llvm %u pair.ll\n%s",
                                                             bug->finding.release, bug->description.pair)
                                             : "";
    ToolId tool = bug->finding.pipeline->tool->id;
    /* In the order of bug_file_names. The last, bug.json, has to wait for the checksums of the others. */
    const char *contents[] = {bug->origin.original,
                              bug->reduced,
                              pair,
                              bug->sweep.symbolic_pair
                                  ? string_format(arena, "; ubcheck --llvm %u symbolic.ll\n%s",
                                                  bug->finding.release, bug->sweep.symbolic_pair)
                                  : "",
                              directives_confine(tests[tool].own(bug, arena), arena),
                              directives_confine(tests[tool].upstream(bug, arena), arena),
                              bug->impact.program.source ? bug->impact.program.source : "",
                              bug->description.execution ? bug->description.execution->program : "",
                              bug_report(bug, arena),
                              ""};
    StringList names = string_split(arena, bug_file_names, " ");
    json_t *checksums = json_object();
    for (size_t i = 0; i < names.count; i++) {
        Text file = text_of(arena, contents[i]);
        if (file.length)
            json_put_string(checksums, names.items[i], bug_checksum(&file, arena), arena);
    }
    contents[COUNT_OF(contents) - 1] = bug_json(bug, checksums, arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(arena, directory, names.items[i]);
        if (!*contents[i])
            unlink(path); /* that of an earlier report */
        else if (!file_write(path, contents[i], error))
            return false;
    }
    return true;
}

static bool set_aside(const char *path, const char *checksum, Error *error) {
    return file_copy(path, string_format(error->arena, "%s.%s", path, checksum), error);
}

/* A file that a user has edited stays, with a suffix. The mark stays with the bug, or if this is another, in
 * a copy of the old record. */
static bool write_over(const Bug *bug, const char *directory, Error *error) {
    Arena *arena = error->arena;
    json_t *old = record_read(directory, &(Error){.arena = arena});
    const char *old_id = json_get_string(old, "id", arena);
    bool is_same = old_id && strcmp(old_id, bug->id) == 0;
    bool is_kept = true;
    StringList names = string_split(arena, bug_file_names, " ");
    for (size_t i = 0; old && is_kept && i < names.count; i++) {
        const char *path = file_join(arena, directory, names.items[i]);
        Text file = {.arena = arena};
        if (!file_is_regular(path) || !file_read(path, &file, &(Error){.arena = arena}))
            continue;
        is_same |= strcmp(names.items[i], "reduced.ll") == 0 &&
                   strcmp(text_string(&file), bug->origin.original) == 0;
        bool is_users = i + 1 == names.count ? !is_same && json_object_get(old, "marked_at")
                                             : !record_vouches_for(old, names.items[i], &file, arena);
        is_kept = !is_users || set_aside(path, bug_checksum(&file, arena), error);
    }
    bool is_written = is_kept && write_files(bug, directory, error);
    if (is_written && is_same) {
        json_t *record = record_read(directory, error);
        if (record) {
            record_unite_status(record, old);
            record_unite_first_seen(record, old);
        }
        is_written = record && record_write(record, directory, error);
    }
    json_decref(old);
    return is_written;
}

bool bug_write(const Bug *bug, const char *directory, Error *error) {
    if (file_exists(directory))
        return write_over(bug, directory, error);
    const char *home = file_absolute(error->arena, directory);
    const char *draft = record_draft(home, error->arena);
    return file_make_directory(draft, error) && write_files(bug, draft, error) &&
           record_publish(draft, home, error);
}

bool bug_copy_known(const Bug *bug, const char *known, const char *directory, Error *error) {
    Arena *arena = error->arena;
    json_t *record = record_read(known, error);
    if (!record)
        return false;
    const char *draft = record_draft(directory, arena);
    StringList names = string_split(arena, bug_file_names, " ");
    bool is_copied = file_make_directory(draft, error);
    for (size_t i = 0; is_copied && i + 1 < names.count; i++) {
        const char *name = names.items[i];
        Text file = {.arena = arena};
        if (strcmp(name, "original.ll") == 0)
            file = text_view(bug->origin.original);
        else if (!file_read(file_join(arena, known, name), &file, &(Error){.arena = arena}))
            continue;
        if (strcmp(name, "report.md") == 0)
            file = text_view(bug_report_as_known(text_string(&file), bug, arena));
        json_put_string(json_member(record, "checksums"), name, bug_checksum(&file, arena), arena);
        is_copied = file_write(file_join(arena, draft, name), text_string(&file), error);
    }
    json_put_string(record, "id", bug->id, arena);
    json_object_del(record, "hits_by_origin");
    json_object_del(record, "former_ids");
    record_clear_status(record);
    put_origin(record, bug, arena);
    is_copied = is_copied && record_write(json_incref(record), draft, error) &&
                record_publish(draft, directory, error);
    json_decref(record);
    return is_copied;
}

const char *bug_title_without_tag(const Bug *bug) {
    const char *end = strstr(bug->title, "] ");
    return end ? end + strlen("] ") : bug->title;
}
