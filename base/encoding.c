/* ICU reads the byte order mark, and does the conversion. */
#include "base/encoding.h"

#include <unicode/ucnv.h>

bool encoding_decode(const char *name, Text *contents, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark_length = 0;
    const char *encoding =
        ucnv_detectUnicodeSignature(text_string(contents), (int32_t)contents->length, &mark_length, &status);
    if (!encoding)
        return true;
    const char *bytes = contents->bytes + mark_length;
    int32_t length = (int32_t)contents->length - mark_length;
    if (strcmp(encoding, "UTF-8") == 0) { /* LLVM takes any bytes in a comment or a string */
        *contents = (Text){contents->arena, (char *)bytes, (size_t)length, (size_t)length + 1};
        return true;
    }
    UConverter *converter = ucnv_open(encoding, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    size_t capacity = (2 * (size_t)length) + 1;
    char *decoded = arena_alloc(contents->arena, capacity + 1, 1);
    length = ucnv_toAlgorithmic(UCNV_UTF8, converter, decoded, (int32_t)capacity, bytes, length, &status);
    ucnv_close(converter);
    if (U_FAILURE(status))
        return FAIL(error, "%s: it begins as %s, but is not valid %s (%s)", name, encoding, encoding,
                    u_errorName(status));
    *contents = (Text){contents->arena, decoded, (size_t)length, capacity + 1};
    return true;
}
