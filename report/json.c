/* The JSON of a counterexample, and of an answer that may be undecided. */
#include "report/json.h"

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
