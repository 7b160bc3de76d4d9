/* What the search for a cause does in a way of its own for each tool. */
#pragma once

#include "triage/cause/impact.h"

typedef struct {
    JudgeId judge_of_cases; /* it sees wrong code for a case */
    /* See triage_blame. */
    const char *(*blame)(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena);
    Step (*find_step)(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
    Fault (*find_fault)(const Triage *triage, const Finding *finding, const Cause *cause, Arena *arena);
    /* All but the C program. */
    Impact (*assess)(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                     Arena *arena);
} ToolTriage;

const ToolTriage *tool_triage(const Pipeline *pipeline);
