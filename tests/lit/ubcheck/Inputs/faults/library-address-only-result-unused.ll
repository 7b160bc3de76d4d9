; expect: not-incorrect
; Nothing is accessed through the result.

define void @src(ptr %p, ptr %q) {
  %r = call ptr @strcpy(ptr %p, ptr %q)
  ret void
}
define void @tgt(ptr %p, ptr %q) {
  %r = call ptr @strcpy(ptr captures(address) %p, ptr %q)
  ret void
}
declare ptr @strcpy(ptr,ptr)
