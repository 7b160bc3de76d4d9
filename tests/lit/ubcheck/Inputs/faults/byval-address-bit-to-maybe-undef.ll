; expect: not-correct
; One value against a set.
@g=global i8 0
define internal i64 @h(ptr byval(i8) %a) {
  %i=ptrtoint ptr %a to i64
  %r=and i64 %i,1
  ret i64 %r
}

define i64 @src(i64 %x) {
  %i=call i64 @h(ptr byval(i8) @g)
  %z=and i64 %x,0
  %s=or i64 %i,%z
  ret i64 %s
}
define i64 @tgt(i64 %x) {
  %r=and i64 %x,1
  ret i64 %r
}
