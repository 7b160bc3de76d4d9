; expect: not-incorrect
; the result of @h is not used, so a racing plain load is harmless
define internal i32 @h(ptr %p) {
%a = load atomic i32, ptr %p unordered, align 4
ret i32 %a
}
define void @src(ptr %p) {
  %a = call i32 @h(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  %a = load i32, ptr %p
  ret void
}
