; expect: not-incorrect
; why: The callee only reads, and learns nothing of the address.
declare void @use(ptr)
declare void @ro(ptr readonly captures(none))
declare void @bv(ptr byval(i32) align 4)
declare void @any()
@c = private constant i8 1
define void @src() {
  call void @ro(ptr @c)
  ret void
}
define void @tgt() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @ro(ptr %a)
  ret void
}
