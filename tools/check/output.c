/* A record as a line of JSON, or for people. */
#include "tools/check/output.h"

#include "report/json.h"

enum { RECORD_FORMAT = 1 };

const char *outcome_name(unsigned outcome) {
    return outcome == OUTCOME_OPT_FAILED ? "opt-failed" : verdict_name(outcome);
}

static json_t *json_of_steps(CheckedSteps steps, Arena *arena) {
    json_t *array = json_array();
    for (size_t i = 0; i < steps.count; i++) {
        json_t *step = json_object();
        json_put_string(step, "pass", steps.items[i].pass, arena);
        json_put_string(step, "verdict", verdict_name(steps.items[i].verdict), arena);
        json_array_append_new(array, step);
    }
    return array;
}

void check_print_json(const CheckRecord *record, Text *text) {
    Arena *arena = text->arena;
    json_t *object = json_object();
    json_object_set_new(object, "format", json_integer(RECORD_FORMAT));
    json_put_string(object, "file", record->file, arena);
    json_put_string(object, "function", record->function, arena);
    json_put_string(object, "verdict", outcome_name(record->outcome), arena);
    json_put_string(object, "reason", record->reason ? reason_name(record->reason) : record->note, arena);
    json_put_string(object, "method", method_name(record->method), arena);
    if (record->pipeline)
        json_put_string(object, "passes", record->pipeline, arena);
    if (record->width)
        json_object_set_new(object, "width", json_integer(record->width));
    if (record->reversed)
        json_object_set_new(object, "reversed", json_true());
    if (record->warning)
        json_put_string(object, "warning", record->warning, arena);
    if (record->pass)
        json_put_string(object, "pass", record->pass, arena);
    if (record->is_unchanged)
        json_object_set_new(object, "unchanged", json_true());
    if (record->steps.count)
        json_object_set_new(object, "steps", json_of_steps(record->steps, arena));
    if (record->pair)
        json_put_string(object, "pair", record->pair, arena);
    if (record->saved_pair)
        json_put_string(object, "pair_file", record->saved_pair, arena);
    if (record->explanation) {
        json_object_set_new(object, "needs_undef", json_of_answer(record->needs_undef));
        json_object_set_new(object, "counterexample", json_of_explanation(record->explanation, arena));
    }
    if (record->execution)
        json_object_set_new(object, "execution", json_of_execution(record->execution, arena));
    text_add(text, json_take_text(object, JSON_COMPACT, arena));
}

static void print_steps(CheckedSteps steps, Text *text) {
    text_printf(text, "  It was checked pass by pass, in %s:\n",
                string_counted(text->arena, steps.count, "step"));
    for (VerdictKind kind = 0; kind < VERDICT_KINDS; kind++) {
        StringList passes = {0};
        for (size_t i = 0; i < steps.count; i++)
            if (steps.items[i].verdict == kind)
                VEC_PUSH(text->arena, &passes,
                         string_format(text->arena, "%s (%zu)", steps.items[i].pass, i + 1));
        if (passes.count)
            text_printf(text, "    %s: %s\n", verdict_name(kind), string_listed(text->arena, passes));
    }
}

static void print_for_people(const CheckRecord *record, bool shows_runs, Text *text) {
    text_printf(text, "%s: @%s", record->file, record->function);
    if (record->pipeline)
        text_printf(text, " after %s", record->pipeline);
    if (record->width)
        text_printf(text, " at i%u", record->width);
    text_printf(text, "%s: %s", record->reversed ? " (reversed)" : "", outcome_name(record->outcome));
    if (record->reason)
        text_printf(text, " (%s%s)", reason_name(record->reason),
                    record->needs_undef == ANSWER_YES ? "; needs undef" : "");
    if (record->note)
        text_printf(text, ": %s", record->note);
    text_add_char(text, '\n');
    if (record->warning)
        text_printf(text, "  warning: %s\n", record->warning);
    if (record->is_unchanged)
        text_add(text, "  The passes left it unchanged.\n");
    if (record->steps.count)
        print_steps(record->steps, text);
    if (record->saved_pair)
        text_printf(text, "  The pair is in %s.\n", record->saved_pair);
    if (record->pair)
        text_printf(text, "\n%s\n", record->pair);
    if (record->explanation && shows_runs)
        explanation_print(record->explanation, SIZE_MAX, text);
    StringList details =
        string_split(text->arena, record->execution && shows_runs ? record->execution->details : "", "\n");
    for (size_t i = 0; i < details.count; i++)
        text_printf(text, "  %s\n", details.items[i]);
    if (record->execution)
        text_printf(text, "  %s\n", record->execution->summary);
    if (record->pass)
        text_printf(text, "  The first pass that goes wrong is %s.\n", record->pass);
    if (record->explanation)
        text_printf(text, "  %s\n", record->explanation->sentence);
}

void check_print_plain(const CheckRecord *record, Text *text) {
    print_for_people(record, true, text);
}

void check_print_briefly(const CheckRecord *record, Text *text) {
    print_for_people(record, false, text);
}
