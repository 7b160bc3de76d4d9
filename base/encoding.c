/* ICU reads the byte order mark, and does the conversion. */
#include "base/encoding.h"

#include <glib.h>
#include <unicode/uchar.h>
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

const char *encoding_name_invisible(const char *text, Arena *arena) {
    enum { LONGEST_NAME = 128 }; /* Unicode's longest has 88 letters */
    for (text = string_to_utf8(arena, text); *text; text = g_utf8_next_char(text)) {
        UChar32 character = (UChar32)g_utf8_get_char(text);
        if (strchr(" \t\r", *text) ||
            !(U_GET_GC_MASK(character) & (U_GC_Z_MASK | U_GC_CF_MASK | U_GC_CC_MASK)))
            continue;
        char name[LONGEST_NAME] = "";
        u_charName(character, U_EXTENDED_CHAR_NAME, name, sizeof name, &(UErrorCode){U_ZERO_ERROR});
        return string_format(arena, "U+%04X %s", (unsigned)character, name);
    }
    return NULL;
}
