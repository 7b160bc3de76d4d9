; expect: not-correct
; The target changes memory that it says is invariant.

define i8 @src(ptr %p) {
  %r = load atomic i8, ptr %p unordered, align 1, !invariant.load !{}
  store i8 %r, ptr %p
  ret i8 %r
}
define i8 @tgt(ptr %p) {
  %r = load atomic i8, ptr %p unordered, align 1, !invariant.load !{}
  store i8 7, ptr %p
  store i8 %r, ptr %p
  ret i8 %r
}
