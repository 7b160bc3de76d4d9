; expect: not-incorrect
; The target only adds an unused addition.
declare void @u()
define void @src() personality ptr inttoptr (i64 8 to ptr) {
invoke void @u() to label %k unwind label %p
p:
%e = landingpad {ptr, i32} cleanup
resume {ptr, i32} %e
k:
ret void
}
define void @tgt() personality ptr inttoptr (i64 8 to ptr) {
invoke void @u() to label %k unwind label %p
p:
%e = landingpad {ptr, i32} cleanup
resume {ptr, i32} %e
k:
%unused = add i8 1, 2
ret void
}
