; expect: incorrect
; memset returns the address that it promises not to capture.
declare ptr @memset(ptr, i32, i64)
define i64 @src(ptr %p) {
  %r = call ptr @memset(ptr %p, i32 0, i64 1)
  %n = ptrtoint ptr %r to i64
  ret i64 %n
}
define i64 @tgt(ptr %p) {
  %r = call ptr @memset(ptr captures(provenance) %p, i32 0, i64 1)
  %n = ptrtoint ptr %r to i64
  ret i64 %n
}
