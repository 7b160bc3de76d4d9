; expect: not-incorrect
; Only the address is used after the call.
define ptr @id(ptr %p) {
ret ptr %p
}
@g = global i32 0
@g2 = global i32 0

define i1 @src(ptr %p, ptr %q) {
  %r = call ptr @id(ptr %p)
  %c = icmp eq ptr %r, %q
  ret i1 %c
}
define i1 @tgt(ptr %p, ptr %q) {
  %r = call ptr @id(ptr captures(address) %p)
  %c = icmp eq ptr %r, %q
  ret i1 %c
}
