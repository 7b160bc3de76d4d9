; expect: incorrect
; A local need not lie at 2^31.
declare void @f(ptr)
define void @src() {
  %a = getelementptr i8, ptr null, i64 2147483648
  call void @f(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  call void @f(ptr %a)
  ret void
}
