/* The JSON of a counterexample, a cause, and an answer that may be undecided. */
#include "report/json.h"
#include "oracle/native/execute.h"

json_t *json_of_answer(Answer answer) {
    return answer == ANSWER_UNDECIDED ? json_null() : json_boolean(answer == ANSWER_YES);
}

Answer json_get_answer(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_boolean(value))
        return ANSWER_UNDECIDED;
    return json_is_true(value) ? ANSWER_YES : ANSWER_NO;
}

static json_t *json_of_run(const ExplainedRun *run, Arena *arena) {
    json_t *steps = json_array();
    for (size_t i = 0; i < run->steps.count; i++) {
        json_t *step = json_object();
        json_put_string(step, "instruction", run->steps.items[i].instruction, arena);
        json_put_string(step, "value", run->steps.items[i].value, arena);
        json_put_string(step, "remark", run->steps.items[i].remark, arena);
        json_array_append_new(steps, step);
    }
    json_t *object = json_pack("{s:o, s:o}", "path", json_of_strings(run->path, arena), "steps", steps);
    json_put_string(object, "outcome", run->outcome, arena);
    return object;
}

json_t *json_of_explanation(const Explanation *explanation, Arena *arena) {
    json_t *inputs = json_array();
    for (size_t i = 0; i < explanation->inputs.count; i++) {
        const ExplainedInput *given = &explanation->inputs.items[i];
        json_t *input = json_object();
        json_put_string(input, "name", given->name, arena);
        json_put_string(input, "type", given->type, arena);
        json_put_string(input, "value", given->value, arena);
        json_object_set_new(input, "matters", json_boolean(given->matters));
        json_array_append_new(inputs, input);
    }
    json_t *object = json_pack("{s:o, s:o, s:o, s:o}", "inputs", inputs, "world",
                               json_of_strings(explanation->world, arena), "source",
                               json_of_run(&explanation->runs[SOURCE], arena), "target",
                               json_of_run(&explanation->runs[TARGET], arena));
    json_put_string(object, "summary", explanation->sentence, arena);
    return object;
}

static json_t *json_of_function(const char *function, const char *file, Arena *arena) {
    if (!function)
        return json_null();
    json_t *object = json_object();
    json_put_string(object, "function", function, arena);
    json_put_string(object, "file", file, arena);
    return object;
}

static json_t *json_of_fault(const Fault *fault, Arena *arena) {
    const Location *location = &fault->location;
    json_t *object = json_of_function(location->function, location->file, arena);
    if (location->function) {
        json_object_set_new(object, "line", location->line ? json_integer(location->line) : json_null());
        json_object_set_new(object, "callers", json_of_strings(location->callers, arena));
        json_object_set_new(object, "analysis",
                            json_of_function(fault->analysis.function, fault->analysis.file, arena));
    }
    return object;
}

static json_t *json_of_repair(const Repair *repair, Arena *arena) {
    if (!repair->kind)
        return json_null();
    json_t *object = json_object();
    json_put_string(object, "mistake", repair->mistake, arena);
    json_put_string(object, "change", repair->change, arena);
    json_put_string(object, "verdict", verdict_name(repair->verdict), arena);
    return object;
}

void json_put_cause(json_t *record, const Cause *cause, Arena *arena) {
    json_put_string(record, "cause", cause->key, arena);
    json_object_set_new(record, "location", json_of_fault(&cause->fault, arena));
    json_put_string(record, "why_no_location", cause->fault.why_unknown, arena);
    json_put_string(record, "step", cause->step.limit, arena);
    json_object_set_new(record, "repair", json_of_repair(&cause->repair, arena));
    json_object_set_new(record, "needs", json_of_strings(cause->needs.all, arena));
}

void json_put_impact(json_t *record, const Impact *impact, Arena *arena) {
    json_put_string(record, "severity", severity_name(impact->severity), arena);
    json_object_set_new(record, "survives_o2", json_of_answer(impact->survives_o2));
}

json_t *json_of_execution(const Execution *execution, Arena *arena) {
    json_t *object = json_object();
    json_put_string(object, "summary", execution->summary, arena);
    json_put_string(object, "details", execution->details, arena);
    json_put_string(object, "program", execution->program, arena);
    return object;
}
