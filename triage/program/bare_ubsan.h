/* UndefinedBehaviorSanitizer without its runtime library, which clang seldom has for another target. */
#pragma once

#include "compiler/program/native.h"

/* Builds the program with those options for clang, and runs it. A fault is told on its standard error, as
 * "a.c:3: runtime error: mul_overflow". */
bool bare_ubsan_run(const NativeProgram *program, const char *options, Sandbox sandbox, NativeRun *run,
                    Error *error);
