/* Turning the solver's counterexample into an input for the evaluator. */
#pragma once

#include "oracle/smt/game.h"

Input model_input(const Encoder *target, const Refinement *refinement, const Assignments *counterexample,
                  Arena *arena);
