; expect: correct
; On return the source writes undef to the range.

define void @src(ptr initializes((0, 4)) %p) {
  ret void
}
define void @tgt(ptr  %p) {
  store i32 0, ptr %p, align 1
  ret void
}
