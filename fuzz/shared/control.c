/* Stops a campaign when one of its processes fails. Only the first failure is kept. */
#include "fuzz/shared/control.h"

#include <stdio.h>
#include <unistd.h>

void control_fail(Control *control, const char *message) {
    if (!atomic_exchange(&control->failed, true))
        snprintf(control->failure, sizeof control->failure, "%s", message);
    _exit(1);
}
