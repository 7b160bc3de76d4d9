/* triage_blame, for each tool. */
#pragma once

#include "triage/triage.h"

const char *blame_passes(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena);
const char *blame_back_end(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                           Arena *arena);
