/* Is a case valid IR for a release? Whatever passes here, that release's own verifier accepts too. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

/* `error->arena` is also used for scratch. */
bool ir_verify(const IrCase *subject, unsigned release, Error *error);
