; expect: not-incorrect
; why: The caller must guarantee that an sret pointer is valid and aligned.
declare void @f(ptr sret(i32))
define i1 @src(ptr noundef %p) {
  call void @f(ptr sret(i32) %p)
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @tgt(ptr noundef %p) {
  call void @f(ptr sret(i32) %p)
  ret i1 false
}
