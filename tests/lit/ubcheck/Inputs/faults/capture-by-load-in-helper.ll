; expect: not-correct
; why: The result depends on the address of %p, which the target promises not to capture.
@h = global ptr null
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strnlen(ptr, i64)
define internal i64 @addr(ptr %p) {
%i = ptrtoint ptr %p to i64
ret i64 %i
}
define internal i64 @via(ptr %p) {
%a = alloca [2 x i64]
store ptr %p, ptr %a
%i = load i64, ptr %a
ret i64 %i
}
declare i64 @peek(ptr readonly captures(none))
define i64 @src(ptr %p) {
  %r = call i64 @via(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr captures(none) %p) {
  %r = call i64 @via(ptr %p)
  ret i64 %r
}
