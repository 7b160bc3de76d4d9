; expect: not-incorrect
; The source gives an sret that cannot be stored to.
define void @h(ptr sret(i32) %a) {
ret void
}
@k = constant i32 0
@g = global i32 0
@g2 = global i32 0

define i8 @src() {
  call void @h(ptr sret(i32) @k)
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
