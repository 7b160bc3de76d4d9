; expect: not-correct
; The caller may use the number to reach the object.
define i64 @n(ptr %p) {
%i = ptrtoint ptr %p to i64
ret i64 %i
}

define i64 @src(ptr %p) {
  %r = call i64 @n(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr %p) {
  %r = call i64 @n(ptr captures(address) %p)
  ret i64 %r
}
