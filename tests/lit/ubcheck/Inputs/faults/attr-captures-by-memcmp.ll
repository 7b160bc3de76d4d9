; expect: not-correct
; why: The result depends on the address.
@g = global i8 0
@h = global ptr null
declare void @any()
declare i32 @memcmp(ptr, ptr, i64)
define i32 @src(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = call i32 @memcmp(ptr %a, ptr @h, i64 8)
  ret i32 %r
}
define i32 @tgt(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = call i32 @memcmp(ptr %a, ptr @h, i64 8)
  ret i32 %r
}
