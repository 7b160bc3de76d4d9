; expect: not-correct
; ffs of 0 or 1 is 0 or 1.

define i32 @src() {
  %x=zext i1 undef to i32
  %r=call i32 @ffs(i32 %x)
  ret i32 %r
}
define i32 @tgt() {
  ret i32 2
}
declare i32 @ffs(i32)
