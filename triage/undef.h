/* Does a bug need undef? LLVM's maintainers mean to remove undef, and rarely fix the bugs that do. */
#pragma once

#include "triage/triage.h"

bool undef_is_in_case(const IrCase *subject, unsigned release);
/* Is there undef in the finding's subject, or in its counterexample? */
bool undef_is_in_finding(const Finding *finding);
/* Before LLVM 17, an undefined lane of a mask gave undef; now it gives poison. */
bool undef_has_old_mask(const IrCase *subject, unsigned release);

/* Sets `needs_undef`. If the bug shows without undef, the finding becomes that one. */
void undef_remove(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena);
/* The same question for a pair, which has no optimizer to run again: undef becomes poison on both sides. */
Answer undef_is_needed_by_pair(Oracle *oracle, const Verdict *verdict, OracleOptions options, Arena *arena);
