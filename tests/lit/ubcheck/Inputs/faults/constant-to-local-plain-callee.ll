; expect: not-incorrect
; why: A callee that wrote to the constant would make the source undefined, and it learns nothing of the address.
declare void @u(ptr captures(none))
@c = private unnamed_addr constant i8 1
define i8 @src() {
  call void @u(ptr @c)
  ret i8 1
}
define i8 @tgt() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @u(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
