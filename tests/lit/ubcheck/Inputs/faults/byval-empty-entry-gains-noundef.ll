; expect: not-correct
; %p may be poison.

define void @src(ptr byval({}) %p) {
  ret void
}
define void @tgt(ptr noundef byval({}) %p) {
  ret void
}
