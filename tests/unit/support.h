/* What the unit tests share. Include it last: cmocka needs the standard headers before it. */
#pragma once

#include "triage/finding.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The function of that name in the text, which must be valid and supported. */
IrCase *parse_case(const char *text, const char *name, Arena *arena);
/* A wrong fold by instcombine, from the body of one function of i8 %x and i8 %y to that of another. The
 * oracle is not asked. */
Finding wrong_fold(const char *source, const char *target, Arena *arena);
/* Fails unless the tidy case is valid for the release, and is the same once printed and imported. */
void check_round_trip(const IrCase *subject, unsigned release, Arena *arena);
