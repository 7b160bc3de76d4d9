; expect: incorrect
; A local need not lie at 2^31.
@g = global i64 0, align 8
define void @src() {
  store i64 2147483648, ptr @g, align 8
  ret void
}
define void @tgt() {
  %a = alloca i32
  store ptr %a, ptr @g
  ret void
}
