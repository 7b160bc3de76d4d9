/* Small parts of a case, in which a wrong fold may show by itself. A cone is one instruction with those that
 * feed it, a few levels deep. */
#pragma once

#include "ir/ir.h"

/* The cones of a case's entry, each as a case. They share its triple and layout. */
IrCases triage_cones(const IrCase *subject, Arena *arena);
/* The same for all of a large entry, and for its loads and stores too. No two of these are equal. */
IrCases triage_all_cones(const IrCase *subject, Arena *arena);
/* The cone of one pure instruction of the entry, as deep as LLVM's analyses look. */
IrCase *triage_cone_at(const IrCase *subject, IrRef root, Arena *arena);
/* The same to that depth. Each argument has the name of the value that it stands for. */
IrCase *triage_named_cone(const IrCase *subject, IrRef root, unsigned depth, Arena *arena);
/* The expression that a case of one block returns, with each instruction in turn made an argument. */
IrCases triage_prunings(const IrCase *subject, Arena *arena);
