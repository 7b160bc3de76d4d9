; expect: not-correct
; An !invariant.load location must hold one value wherever it is dereferenceable; only the target changes it.

define i32 @src(i32 %x) {
  %b = alloca i32
  %v = load i32, ptr %b, !invariant.load !{}
  ret i32 %x
}
define i32 @tgt(i32 %x) {
  %b = alloca i32
  %v = load i32, ptr %b, !invariant.load !{}
  store i32 1, ptr %b
  store i32 %x, ptr %b
  %w = load i32, ptr %b
  ret i32 %w
}
