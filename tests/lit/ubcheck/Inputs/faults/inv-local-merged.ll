; expect: not-correct
; An !invariant.load location must hold one value wherever it is dereferenceable; only the target changes it.

define i32 @src() {
  %b = alloca i32
  %c = alloca i32
  %v = load i32, ptr %b, !invariant.load !{}
  store i32 1, ptr %c
  store i32 2, ptr %c
  %w = load i32, ptr %c
  ret i32 %w
}
define i32 @tgt() {
  %b = alloca i32
  %v = load i32, ptr %b, !invariant.load !{}
  store i32 1, ptr %b
  store i32 2, ptr %b
  %w = load i32, ptr %b
  ret i32 %w
}
