; expect: not-correct
; prefix data may be read; it need not be 0
declare void @h()
declare void @k()

define i32 @src(i1 noundef %c) {
  %q = select i1 %c, ptr @h, ptr @k
  %g = getelementptr i32, ptr %q, i64 -1
  %v = load i32, ptr %g
  ret i32 %v
}
define i32 @tgt(i1 noundef %c) {
  ret i32 0
}
