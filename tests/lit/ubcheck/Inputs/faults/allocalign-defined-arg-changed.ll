; expect: not-correct
; allocalign defined arg changed
@pool = global [8 x i8] zeroinitializer, align 1
define ptr @al(i64 allocalign %n) {
%r = getelementptr i8, ptr @pool, i64 1
ret ptr %r
}
define ptr @src() {
%r = call ptr @al(i64 1)
ret ptr %r
}
define ptr @tgt() {
%r = call ptr @al(i64 64)
ret ptr %r
}
