; expect: not-incorrect
; Nothing is accessed through the result.

define i1 @src(ptr %p) {
  %r = call ptr @memchr(ptr %p, i32 0, i64 2)
  %c = icmp eq ptr %r, null
  ret i1 %c
}
define i1 @tgt(ptr %p) {
  %r = call ptr @memchr(ptr captures(address) %p, i32 0, i64 2)
  %c = icmp eq ptr %r, null
  ret i1 %c
}
declare ptr @memchr(ptr,i32,i64)
