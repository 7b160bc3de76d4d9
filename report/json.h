/* The JSON that bug.json and the lines of `ubcheck --json` share. */
#pragma once

#include "base/json.h"
#include "oracle/explain.h"
#include "triage/finding.h"

/* True, false, or null if it is undecided. */
json_t *json_of_answer(Answer answer);
Answer json_get_answer(const json_t *object, const char *key);
json_t *json_of_explanation(const Explanation *explanation, Arena *arena);
