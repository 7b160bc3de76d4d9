; expect: not-correct
; the replaced operator new may now be elided
declare ptr @_Znwm(i64) nobuiltin
define void @src() {
  %r = call ptr @_Znwm(i64 4)
  ret void
}
define void @tgt() {
  %r = call ptr @_Znwm(i64 4) builtin
  ret void
}
