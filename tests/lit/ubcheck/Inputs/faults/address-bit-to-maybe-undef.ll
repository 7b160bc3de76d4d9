; expect: not-correct
; The source gives one value, or poison if %x is. If %x is undef the target gives a set of two.

define i64 @src(i64 %x) {
  %a=alloca i8
  %i=ptrtoint ptr %a to i64
  %r=and i64 %i,1
  %z=and i64 %x,0
  %s=or i64 %r,%z
  ret i64 %s
}
define i64 @tgt(i64 %x) {
  %r=and i64 %x,1
  ret i64 %r
}
