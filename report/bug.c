/* Confirming a bug, and writing its files. */
#include "report/bug.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/module.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "report/json.h"

#include <ctype.h>
#include <unistd.h>

const char bug_file_names[] = "original.ll reduced.ll pair.ll test.ll report.md bug.json";

const char *bug_run_line(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    StringList words = optimizer_command(optimizer, pipeline, arena);
    Text quoted = {.arena = arena};
    for (size_t i = 1; i < words.count; i++) {
        text_add_char(&quoted, ' ');
        text_add_shell_word(&quoted, words.items[i]);
    }
    Text line = text_of(arena, "; RUN: opt");
    for (const char *at = text_string(&quoted); *at; at++) {
        text_add(&line, *at == '%' ? "%" : ""); /* lit would substitute */
        text_add_char(&line, *at == '\n' || *at == '\r' ? ' ' : *at);
    }
    text_add(&line, " %s");
    return text_string(&line);
}

const char *bug_case_file(const Optimizer *optimizer, const char *pipeline, const IrCase *subject,
                          Arena *arena) {
    return string_format(arena, "%s\n%s", bug_run_line(optimizer, pipeline, arena),
                         ir_print(subject, optimizer->release, arena));
}

const char *bug_id(const char *signature, Arena *arena) {
    const char *pass = arena_substring(arena, signature, strcspn(signature, ":"));
    enum { LONGEST_PASS = 24 };
    Text id = {.arena = arena};
    for (; *pass && id.length < LONGEST_PASS; pass++)
        if (isalnum((unsigned char)*pass) || (id.length && pass[1]))
            text_add_char(&id, isalnum((unsigned char)*pass) ? *pass : '-');
    text_printf(&id, "-%08x", (unsigned)(hash_string(signature) >> 32));
    return text_string(&id);
}

static IrCase *named_plainly(const IrCase *subject, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    bool taken = false;
    for (size_t i = 1; i < copy->functions.count; i++)
        taken |= strcmp(copy->functions.items[i]->name, "f") == 0;
    for (size_t i = 0; i < copy->globals.count; i++)
        taken |= strcmp(copy->globals.items[i].name, "f") == 0;
    ir_entry(copy)->name = taken ? "test" : "f";
    return copy;
}

/* Gives it a signature, unless it has one, and an ID and a title. */
static void identify(Bug *bug, Arena *arena) {
    bug->signature = bug->signature ? bug->signature : triage_signature(&bug->finding, bug->pass, arena);
    bug->id = bug_id(bug->signature, arena);
    bug->title = bug_title(bug, arena);
}

/* Many passes call InstructionSimplify, and a fault there shows in each of them. NULL unless instsimplify
 * fails too. */
static const char *simplifiers_signature(Triage *triage, const Bug *bug, Arena *arena) {
    const Finding *finding = &bug->finding;
    if (finding->kind != FAILURE_MISCOMPILE || strcmp(bug->pass, "instsimplify") == 0)
        return NULL;
    Triage quick = *triage;
    quick.options.effort = EFFORT_REFUTE;
    quick.options.no_undef_inputs |= finding->needs_undef == ANSWER_NO;
    triage_try_first(&quick, finding);
    Finding simplified = triage_examine(&quick, ir_copy(finding->source, arena), "instsimplify", arena);
    simplified.needs_undef = finding->needs_undef;
    if (simplified.kind != FAILURE_MISCOMPILE)
        return NULL;
    IrCase *targets[] = {ir_copy(finding->result.target, arena), ir_copy(simplified.result.target, arena)};
    ir_tidy(targets[0], IR_DROP_UNUSED);
    ir_tidy(targets[1], IR_DROP_UNUSED);
    return ir_equal(targets[0], targets[1]) ? triage_signature(&simplified, "instsimplify", arena) : NULL;
}

static bool confirm(Triage *triage, const Reduced *reduced, IrCase *source, Bug *bug, Arena *arena) {
    const Finding *found = &reduced->finding;
    Optimizer program = optimizer_as_program(triage->optimizer);
    Triage strict = {&program, triage->oracle, triage->options};
    strict.options.effort = EFFORT_DECIDE;
    strict.options.no_undef_inputs |= found->needs_undef == ANSWER_NO;
    *bug = (Bug){.optimizer = triage->optimizer,
                 .pass = reduced->pass,
                 .reduced = bug_case_file(&program, found->pipeline, source, arena)};
    Text file = text_of(arena, bug->reduced);
    OptResult result = optimizer_run_text(&program, found->pipeline, &file, arena);
    bug->output = text_string(&result.output);
    Error error = {.arena = arena};
    bool finished = result.status == OPT_DONE;
    Module *module = opt_read_output(&result, arena);
    result.target = module ? module_import(module, ir_entry(source)->name, "", arena, &error) : NULL;
    module_free(module);
    if (finished && !result.target)
        return false;
    if (result.target)
        ir_inherit_layout(source, result.target);
    bug->finding = triage_judge(&strict, source, found->pipeline, result, arena);
    bug->finding.needs_undef = found->needs_undef;
    if (bug->finding.kind != found->kind)
        return false;
    if (found->kind == FAILURE_MISCOMPILE)
        bug->explanation = oracle_explain(triage->oracle, &bug->finding.verdict, &strict.options, arena);
    bug->instructions = ir_instruction_count(source);
    bug->signature = simplifiers_signature(triage, bug, arena);
    identify(bug, arena);
    return true;
}

bool bug_confirm(Triage *triage, const Reduced *reduced, Bug *bug, Arena *arena) {
    IrCase *source = reduced->finding.source;
    IrCase *renamed = named_plainly(source, arena);
    return confirm(triage, reduced, renamed, bug, arena) ||
           (strcmp(ir_entry(source)->name, ir_entry(renamed)->name) != 0 &&
            confirm(triage, reduced, source, bug, arena));
}

Bug bug_of_module(const Optimizer *optimizer, Finding finding, const char *pass, const char *module,
                  Arena *arena) {
    finding.needs_undef = strstr(module, " undef") ? ANSWER_UNDECIDED : ANSWER_NO;
    Bug bug = {optimizer, finding, .pass = pass, .instructions = module_count_instructions(module),
               .reduced =
                   string_format(arena, "%s\n%s", bug_run_line(optimizer, finding.pipeline, arena), module)};
    identify(&bug, arena);
    return bug;
}

void bug_try_releases(Bug *bug, Optimizers installed, Oracle *oracle, Arena *arena) {
    const Finding *finding = &bug->finding;
    Reproducer reproducer = {text_of(arena, bug->reduced), finding->pipeline, bug->optimizer->config,
                             finding->kind, finding->needs_undef};
    bool listed = false;
    for (size_t i = 0; i <= installed.count; i++) {
        const Optimizer *other = i < installed.count ? &installed.items[i] : NULL;
        if (!listed && (!other || strverscmp(other->version, bug->optimizer->version) >= 0)) {
            VEC_PUSH(arena, &bug->releases, (Sighting){bug->optimizer->version, PRESENCE_AFFECTED});
            listed = true;
        }
        if (other && strcmp(other->version, bug->optimizer->version) != 0 &&
            !opt_loads_plugin(&bug->optimizer->config))
            VEC_PUSH(arena, &bug->releases,
                     (Sighting){other->version, replay_bug(&reproducer, other, oracle, arena)});
    }
}

static const char *bug_json(const Bug *bug, json_t *checksums, Arena *arena) {
    const Finding *finding = &bug->finding;
    const OptConfig *config = &bug->optimizer->config;
    bool miscompiles = finding->kind == FAILURE_MISCOMPILE;
    json_t *object = json_pack("{s:i}", "format", BUG_FORMAT);
    json_put_string(object, "id", bug->id, arena);
    json_put_string(object, "title", bug->title, arena);
    json_put_string(object, "kind", failure_name(finding->kind), arena);
    json_put_string(
        object, "reason",
        miscompiles ? reason_name(finding->verdict.witness.mismatch.reason) : finding->result.detail, arena);
    json_object_set_new(object, "needs_undef", json_of_answer(finding->needs_undef));
    json_put_string(object, "passes", finding->pipeline, arena);
    json_put_string(object, "pass", bug->pass, arena);
    json_put_string(object, "llvm", bug->optimizer->version, arena);
    json_put_string(object, "opt", bug->optimizer->program, arena);
    json_object_set_new(object, "opt_args", json_of_strings(config->arguments, arena));
    json_put_string(object, "triple", config->triple, arena);
    json_put_string(object, "mcpu", config->cpu, arena);
    json_put_string(object, "signature", bug->signature, arena);
    json_put_number(object, "hits", 1);
    json_put_number(json_member(object, "hits_by_origin"),
                    bug->origin ? bug->origin
                                : string_format(arena, "file-%08x", (unsigned)hash_string(bug->original)),
                    1);
    json_object_set_new(object, "seed", bug->from_seed ? json_integer((json_int_t)bug->seed) : json_null());
    json_object_set_new(object, "case",
                        bug->from_seed ? json_integer((json_int_t)bug->case_number) : json_null());
    json_put_number(object, "instructions", bug->instructions);
    json_object_set_new(object, "checksums", checksums);
    json_t *releases = json_object();
    for (size_t i = 0; i < bug->releases.count; i++)
        json_put_string(releases, bug->releases.items[i].version,
                        presence_name(bug->releases.items[i].presence), arena);
    json_object_set_new(object, "releases", releases);
    if (miscompiles)
        json_object_set_new(object, "counterexample", json_of_explanation(&bug->explanation, arena));
    return json_take_text(object, JSON_INDENT(2), arena);
}

const char *bug_checksum(const Text *contents, Arena *arena) {
    uint64_t hash = 0;
    for (size_t i = 0; i < contents->length; i++)
        hash = hash_combine(hash, (unsigned char)contents->bytes[i]);
    return string_format(arena, "%08x", (unsigned)hash);
}

bool bug_write(const Bug *bug, const char *directory, Error *error) {
    Arena *arena = error->arena;
    const Finding *finding = &bug->finding;
    unsigned release = bug->optimizer->release;
    const char *pair =
        finding->kind != FAILURE_MISCOMPILE
            ? ""
            : string_format(arena, "; ubcheck --llvm %u pair.ll\n%s", release,
                            ir_print_pair(finding->source, finding->result.target, release, arena));
    /* In the order of bug_file_names. The last, bug.json, has to wait for the checksums of the others. */
    const char *contents[] = {
        bug->original, bug->reduced, pair, bug_lit_test(bug, arena), bug_report(bug, arena), ""};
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
