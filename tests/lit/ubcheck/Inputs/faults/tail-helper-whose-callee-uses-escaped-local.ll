; expect: not-correct
; why: A tail call may not access the allocas of its caller, and the unknown function within the helper may.
declare void @f(ptr)
declare void @k()
define internal void @h() {
call void @k()
ret void
}
define void @src() {
  %a = alloca i8
  call void @f(ptr %a)
  call void @h()
  ret void
}
define void @tgt() {
  %a = alloca i8
  call void @f(ptr %a)
  tail call void @h()
  ret void
}
