; expect: correct
; A racing load may read poison in the source, which allows the undef of the target.

define void @src(ptr %p) {
  store atomic i32 poison, ptr %p unordered, align 4
  ret void
}
define void @tgt(ptr %p) {
  store  i32 poison, ptr %p , align 4
  ret void
}
