; expect: not-incorrect
; The index does not survive truncation, so nusw gives poison.

define ptr @src(ptr %p) {
%q = getelementptr nusw {}, ptr %p, i128 18446744073709551616
ret ptr %q
}
define ptr @tgt(ptr %p) {
ret ptr null
}
