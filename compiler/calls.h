/* Which functions of a program can run. */
#pragma once

#include "base/text.h"

/* Their names. It has @main, what that may call, and whatever has its address stored anywhere. */
StringList calls_from_main(const Text *module, Arena *arena);
