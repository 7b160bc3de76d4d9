; expect: not-correct
; prefix data may be read; it need not be 0
declare void @h()
declare void @k()
define internal i32 @r(ptr %q) {
%g = getelementptr i32, ptr %q, i64 -1
%v = load i32, ptr %g
ret i32 %v
}
define i32 @src() {
  %v = call i32 @r(ptr @h)
  ret i32 %v
}
define i32 @tgt() {
  ret i32 0
}
