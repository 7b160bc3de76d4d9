; expect: not-correct
; why: ptrtoint exposes the provenance, which the caller can use after the return.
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
  %r = call i64 @addr(ptr %p)
  ret i64 %r
}
define i64 @tgt(ptr captures(address) %p) {
  %r = call i64 @addr(ptr %p)
  ret i64 %r
}
