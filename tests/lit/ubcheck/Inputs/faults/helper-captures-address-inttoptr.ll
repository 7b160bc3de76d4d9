; expect: not-correct
; why: The provenance is used after the helper returns, which captures(address) rules out.
define internal i64 @h1(ptr %p) {
%i = ptrtoint ptr %p to i64
ret i64 %i
}
define internal i64 @h2(ptr captures(address) %p)  {
%i = ptrtoint ptr %p to i64
ret i64 %i
}
define void @src(ptr noundef %p) {
  %r = call i64 @h1(ptr %p)
  %q = inttoptr i64 %r to ptr
  store i8 1, ptr %q
  ret void
}
define void @tgt(ptr noundef %p) {
  %r = call i64 @h2(ptr %p)
  %q = inttoptr i64 %r to ptr
  store i8 1, ptr %q
  ret void
}
