; expect: incorrect
; A local of alignment 1 may lie at an odd address.
define i64 @src() {
  ret i64 0
}
define i64 @tgt() {
  %a = alloca i8, align 1
  %s = alloca [1 x ptr]
  store ptr %a, ptr %s
  %n = load i64, ptr %s
  %r = and i64 %n, 1
  ret i64 %r
}
