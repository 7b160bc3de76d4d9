; expect: not-correct
; ffsll of any value is not poison.
declare i32 @ffsll(i64)
define i32 @src() {
  %r=call i32 @ffsll(i64 undef)
  ret i32 %r
}
define i32 @tgt() {
  ret i32 1000
}
