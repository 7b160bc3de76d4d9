; expect: correct
; The result is any number on both sides, whether or not the load races.

define i32 @src(ptr %p) {
  %v = load atomic i32, ptr %p unordered, align 4
  %r = add i32 %v, undef
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %v = load  i32, ptr %p , align 4
  %r = add i32 %v, undef
  ret i32 %r
}
