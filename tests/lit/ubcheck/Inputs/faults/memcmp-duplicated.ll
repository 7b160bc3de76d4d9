; expect: correct
; One memcmp gives one answer for the same bytes.
declare i32 @memcmp(ptr, ptr, i64) memory(argmem: read)
define i32 @src(ptr %p, ptr %q) {
  %a = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %r = sub i32 %a, %a
  ret i32 %r
}
define i32 @tgt(ptr %p, ptr %q) {
  %a = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %b = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  %r = sub i32 %a, %b
  ret i32 %r
}
