; expect: not-correct
; prefix data may be read; it need not be 0
declare void @h()
declare void @k()
@t = constant ptr getelementptr (i32, ptr @h, i64 -1)
define i32 @src() {
  %q = load ptr, ptr @t
  %v = load i32, ptr %q
  ret i32 %v
}
define i32 @tgt() {
  ret i32 0
}
