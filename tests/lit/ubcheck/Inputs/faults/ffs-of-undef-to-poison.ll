; expect: not-correct
; undef is some value at its one use, and ffs of any value is 0..32, not poison.

define i32 @src() {
  %r=call i32 @ffs(i32 undef)
  ret i32 %r
}
define i32 @tgt() {
  ret i32 poison
}
declare i32 @ffs(i32)
