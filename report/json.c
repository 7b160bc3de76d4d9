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

static json_t *json_of_place(const SourcePlace *place, Arena *arena) {
    json_t *object = json_of_function(place->function, place->file, arena);
    json_object_set_new(object, "line", place->line ? json_integer(place->line) : json_null());
    return object;
}

/* The callers are known only for the function that the trace saw. */
static json_t *json_of_location(const Cause *cause, Arena *arena) {
    if (!cause->diagnosis.suspects.count)
        return json_null();
    const Fault *fault = &cause->fault;
    const SourcePlace *place = &cause->diagnosis.suspects.items[0].place;
    bool was_traced =
        fault->location.place.function && strcmp(fault->location.place.function, place->function) == 0;
    json_t *object = json_of_place(place, arena);
    json_object_set_new(object, "confirmed", json_boolean(cause_confirmed_place(cause)));
    json_object_set_new(object, "callers",
                        json_of_strings(was_traced ? fault->location.callers : (StringList){0}, arena));
    json_object_set_new(object, "analysis",
                        json_of_function(fault->analysis.function, fault->analysis.file, arena));
    return object;
}

static json_t *json_of_suspects(const Diagnosis *diagnosis, Arena *arena) {
    json_t *suspects = json_array();
    for (size_t i = 0; i < diagnosis->suspects.count; i++) {
        json_t *suspect = json_of_place(&diagnosis->suspects.items[i].place, arena);
        json_put_string(suspect, "role", suspect_role_name(diagnosis->suspects.items[i].role), arena);
        json_array_append_new(suspects, suspect);
    }
    return suspects;
}

static json_t *json_of_cures(Cures given, Arena *arena) {
    json_t *cures = json_array();
    for (const Cure *cure = given.items; cure < given.items + given.count; cure++) {
        json_t *object = json_object();
        json_put_string(object, "symbol", cure->symbol, arena);
        json_put_number(object, "size", cure->size);
        json_put_number(object, "offset", cure->offset);
        json_object_set_new(object, "taken", json_boolean(cure->is_taken));
        json_array_append_new(cures, object);
    }
    return cures;
}

void json_put_identity(json_t *record, const Identity *identity, Arena *arena) {
    json_put_string(record, "signature", identity->signature, arena);
    json_put_string(record, "mistake", identity->mistake, arena);
    json_object_set_new(record, "cures", json_of_cures(identity->cures, arena));
    json_object_set_new(record, "other_cures", json_of_cures(identity->runners_up, arena));
    json_object_set_new(record, "cures_are_narrow", json_boolean(identity->is_narrow));
}

static Cures cures_in(const json_t *array, Arena *arena) {
    Cures cures = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Cure cure = {json_get_string(object, "symbol", arena), json_get_number(object, "size"),
                     json_get_number(object, "offset"), json_is_true(json_object_get(object, "taken"))};
        if (cure.symbol)
            VEC_PUSH(arena, &cures, cure);
    }
    return cures;
}

Identity json_get_identity(const json_t *record, Arena *arena) {
    const char *signature = json_get_string(record, "signature", arena);
    Identity identity = {json_get_string(record, "mistake", arena), .signature = signature ? signature : ""};
    if (identity.mistake) {
        identity.cures = cures_in(json_object_get(record, "cures"), arena);
        identity.runners_up = cures_in(json_object_get(record, "other_cures"), arena);
    }
    identity.is_narrow = identity.cures.count && json_is_true(json_object_get(record, "cures_are_narrow"));
    return identity;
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
    json_object_set_new(record, "location", json_of_location(cause, arena));
    json_put_string(record, "why_no_location",
                    cause->diagnosis.suspects.count ? NULL : cause->fault.why_unknown, arena);
    json_object_set_new(record, "suspects", json_of_suspects(&cause->diagnosis, arena));
    json_put_identity(record, &cause->identity, arena);
    json_put_string(record, "step", cause->step.limit, arena);
    json_object_set_new(record, "repair", json_of_repair(&cause->repair, arena));
    json_object_set_new(record, "needs", json_of_strings(cause->needs.all, arena));
}

void json_put_impact(json_t *record, const Impact *impact, Arena *arena) {
    json_put_string(record, "severity", severity_name(impact->severity), arena);
    json_object_set_new(record, "survives_o2", json_of_answer(impact->survives_o2));
    json_put_c_program(record, &impact->program, arena);
}

void json_put_c_program(json_t *record, const CProgram *program, Arena *arena) {
    json_t *object =
        program->source ? json_pack("{s:b}", "default_flags", program->has_default_flags) : json_null();
    if (program->source) {
        json_put_string(object, "clang", program->version, arena);
        json_put_string(
            object, "options",
            string_format(arena, "-O%u%s%s", program->level, *program->options ? " " : "", program->options),
            arena);
    }
    json_object_set_new(record, "c_program", object);
}

json_t *json_of_execution(const Execution *execution, Arena *arena) {
    json_t *object = json_object();
    json_put_string(object, "summary", execution->summary, arena);
    json_put_string(object, "details", execution->details, arena);
    json_put_string(object, "program", execution->program, arena);
    return object;
}
