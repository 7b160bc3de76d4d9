; expect: not-incorrect
; Space 0 has 32-bit indices, whatever its name.
target datalayout = "p(as3):64:64:64:32"
define ptr @src(ptr %p) {
%q = getelementptr i8, ptr %p, i64 4294967296
ret ptr %q
}
define ptr @tgt(ptr %p) {
ret ptr %p
}
