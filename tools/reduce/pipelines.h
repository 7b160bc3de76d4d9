/* Choosing the pipelines for a file. */
#pragma once

#include "tools/command.h"

/* Also opens the optimizer, with the target and the options that the file asks for. */
StringList pipelines_for_file(Command *command, const Text *contents, Optimizer *optimizer, OptConfig config);
