; expect: not-correct
; prefix data may be read; it need not be 0
declare void @h()
declare void @k()
@t = constant ptr @h
define i32 @src() {
  %q = load ptr, ptr @t
  %g = getelementptr i32, ptr %q, i64 -1
  %v = load i32, ptr %g
  ret i32 %v
}
define i32 @tgt() {
  ret i32 0
}
