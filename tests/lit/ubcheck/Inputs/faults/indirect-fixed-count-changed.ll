; expect: not-correct
; indirect fixed count changed

define void @src(ptr %f, i32 %x) {
call void (i32, ...) %f(i32 1, i32 %x)
ret void
}
define void @tgt(ptr %f, i32 %x) {
call void (i32, i32, ...) %f(i32 1, i32 %x)
ret void
}
