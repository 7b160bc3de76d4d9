; expect: not-correct
; why: The source stores a zero or an all-ones i32, never a mix.

define void @src(ptr %p) {
  %v = select i1 undef, i32 0, i32 -1
  store i32 %v, ptr %p
  ret void
}
define void @tgt(ptr %p) {
  store i32 65535, ptr %p
  ret void
}
