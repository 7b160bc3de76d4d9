; expect: not-incorrect
; why: The caller must guarantee that an sret pointer is valid and aligned.
declare void @f(ptr sret(i32))
define void @src(ptr noundef %p) {
  call void @f(ptr sret(i32) %p)
  ret void
}
define void @tgt(ptr noundef %p) {
  %v = load i8, ptr %p
  call void @f(ptr sret(i32) %p)
  ret void
}
