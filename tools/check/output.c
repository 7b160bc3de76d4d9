/* A record as a line of JSON, or for people. */
#include "tools/check/output.h"

#include "report/json.h"

enum { RECORD_FORMAT = 1 };

const char *outcome_name(unsigned outcome) {
    return outcome == OUTCOME_OPT_FAILED ? "opt-failed" : verdict_name(outcome);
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
    if (record->reversed)
        json_object_set_new(object, "reversed", json_true());
    if (record->warning)
        json_put_string(object, "warning", record->warning, arena);
    if (record->pass)
        json_put_string(object, "pass", record->pass, arena);
    if (record->explanation) {
        json_object_set_new(object, "needs_undef", json_of_answer(record->needs_undef));
        json_object_set_new(object, "counterexample", json_of_explanation(record->explanation, arena));
    }
    text_add(text, json_take_text(object, JSON_COMPACT, arena));
}

void check_print_plain(const CheckRecord *record, Text *text) {
    text_printf(text, "%s: @%s", record->file, record->function);
    if (record->pipeline)
        text_printf(text, " after %s", record->pipeline);
    text_printf(text, "%s: %s", record->reversed ? " (reversed)" : "", outcome_name(record->outcome));
    if (record->reason)
        text_printf(text, " (%s%s)", reason_name(record->reason),
                    record->needs_undef == ANSWER_YES ? "; needs undef" : "");
    if (record->note)
        text_printf(text, ": %s", record->note);
    text_add_char(text, '\n');
    if (record->warning)
        text_printf(text, "  warning: %s\n", record->warning);
    if (record->explanation)
        explanation_print(record->explanation, SIZE_MAX, text);
    if (record->pass)
        text_printf(text, "  The first pass that goes wrong is %s.\n", record->pass);
    if (record->explanation)
        text_printf(text, "  %s\n", record->explanation->sentence);
}
