; expect: not-correct
; why: The result of inttoptr is based on the parameter, so the access breaks the new attribute.
define internal void @h1(ptr %p) {
%i = ptrtoint ptr %p to i64
%q = inttoptr i64 %i to ptr
store i8 1, ptr %q
ret void
}
define internal void @h2(ptr  %p) memory(readwrite, argmem: none) {
%i = ptrtoint ptr %p to i64
%q = inttoptr i64 %i to ptr
store i8 1, ptr %q
ret void
}
define void @src(ptr noundef %p) {
  call void @h1(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p) {
  call void @h2(ptr %p)
  ret void
}
