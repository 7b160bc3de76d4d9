; expect: not-incorrect
; why: The callee reads the same byte, and learns nothing of the address.
declare void @use(ptr)
declare void @ro(ptr readonly captures(none))
declare void @bv(ptr byval(i32) align 4)
declare void @any()
@c = constant i8 1
@d = constant i8 1
define void @src() {
  call void @ro(ptr @c)
  ret void
}
define void @tgt() {
  call void @ro(ptr @d)
  ret void
}
