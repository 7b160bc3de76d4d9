; expect: correct
; A tail call does not read its caller's locals.
declare void @f(ptr)
define void @src() {
  %a = alloca i32
  store i32 1, ptr %a
  tail call void @f(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  tail call void @f(ptr %a)
  ret void
}
