; expect: not-incorrect
; ffs(undef) is 0..32, and undef urem 33 is too.

define i32 @src() {
  %r=urem i32 undef,33
  ret i32 %r
}
define i32 @tgt() {
  %r=call i32 @ffs(i32 undef)
  ret i32 %r
}
declare i32 @ffs(i32)
