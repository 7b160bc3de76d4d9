; expect: not-correct
; reload races with an atomic store

define i32 @src(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  %a = load atomic i32, ptr %p unordered, align 4
  ret i32 1
}
define i32 @tgt(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load i32, ptr %p
  ret i32 %b
}
