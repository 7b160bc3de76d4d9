; expect: not-correct
; why: The callee may keep the pointer from the first call and use it in the second, when the first helper local is dead.
declare void @f(ptr)
define internal void @h() {
%a = alloca i8
store i8 0, ptr %a
call void @f(ptr %a)
ret void
}
define void @src() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @f(ptr %a)
  store i8 0, ptr %a
  call void @f(ptr %a)
  ret void
}
define void @tgt() {
  call void @h()
  call void @h()
  ret void
}
