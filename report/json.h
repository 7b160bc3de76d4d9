/* The parts of bug.json, some of which the lines of `ubcheck --json` share. */
#pragma once

#include "base/json.h"
#include "oracle/explain.h"
#include "triage/cause/impact.h"
#include "triage/finding.h"

/* True, false, or null if it is undecided. */
json_t *json_of_answer(Answer answer);
Answer json_get_answer(const json_t *object, const char *key);
json_t *json_of_explanation(const Explanation *explanation, Arena *arena);
/* These two add several keys to a bug's record. */
void json_put_cause(json_t *record, const Cause *cause, Arena *arena);
void json_put_c_program(json_t *record, const CProgram *program, Arena *arena);
void json_put_impact(json_t *record, const Impact *impact, Arena *arena);
json_t *json_of_execution(const Execution *execution, Arena *arena);
void json_put_identity(json_t *record, const Identity *identity, Arena *arena);
/* Its mistake is NULL if the record has none. */
Identity json_get_identity(const json_t *record, Arena *arena);
