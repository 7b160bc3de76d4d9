; expect: not-correct
; prefix data may be read
declare void @h()
define i32 @src() {
  %a = alloca ptr
  store ptr @h, ptr %a
  %q = load ptr, ptr %a
  %g = getelementptr inbounds i32, ptr %q, i64 -1
  %v = load i32, ptr %g, align 1
  ret i32 %v
}
define i32 @tgt() {
  ret i32 7
}
