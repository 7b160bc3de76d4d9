/* The user's own test. It follows llvm-reduce's protocol: it gets its arguments and then a file, and exits
 * with 0 if the file is interesting. */
#pragma once

#include "triage/triage.h"

struct UserTest {
    const char *program;
    StringList arguments;
    const char *directory; /* for the files that it is given */
    bool wants_bitcode;
    double deadline;
    Error fault; /* has a message once the test could not be run; it is not tried again then */
};

/* Puts the user's test in the place of the optimizer. Cases are printed for the release of `optimizer`. */
Triage triage_of_user_test(UserTest *test, Optimizer *optimizer, Oracle *oracle);
