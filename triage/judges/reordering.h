/* The loop vectorizer takes -force-vector-width, and metadata that forces it, as permission to reorder
 * arithmetic on floats. The oracle does not know of that permission, so it may see a difference that is no
 * bug. */
#pragma once

#include "triage/triage.h"

extern const char reordering_note[]; /* for the verdict on such a difference */

bool reordering_can_matter(Subject subject);
/* Might the text of the module have such metadata? A case never has any. */
bool reordering_is_hinted(const char *module);
bool reordering_is_allowed_by_option(const Optimizer *optimizer, const Pipeline *pipeline);
/* For a judge that has just seen a miscompilation. If it goes away once the
 * permission is withdrawn, there is no failure, and the verdict says why. */
FailureKind reordering_rule_out(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena);
