; expect: correct
; Two unordered loads may give one value; an unused plain load may race.

define i32 @src(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p
  ret i32 0
}
