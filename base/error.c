/* Error messages. They quote users' text, so control characters are blanked to keep each on one line. */
#include "base/error.h"

void error_format(Error *error, const char *format, ...) {
    Text text = {.arena = error->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.length; i++)
        if ((unsigned char)text.bytes[i] < ' ')
            text.bytes[i] = ' ';
    error->needs_later_release = false;
    error->message = text_string(&text);
}
