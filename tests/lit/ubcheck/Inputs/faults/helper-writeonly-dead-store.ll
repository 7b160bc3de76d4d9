; expect: not-incorrect
; why: @w may not read the old contents through its writeonly argument, so the first store is dead.
declare void @f(ptr captures(none))
define void @w(ptr writeonly captures(none) %p) {
call void @f(ptr %p)
ret void
}
define void @src() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @w(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i8
  call void @w(ptr %a)
  ret void
}
