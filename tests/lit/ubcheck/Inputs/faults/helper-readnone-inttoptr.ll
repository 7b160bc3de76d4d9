; expect: not-correct
; why: The result of inttoptr is based on the parameter, so the access breaks the new attribute.
define internal i8 @h1(ptr %p) {
%i = ptrtoint ptr %p to i64
%q = inttoptr i64 %i to ptr
%v = load i8, ptr %q
ret i8 %v
}
define internal i8 @h2(ptr readnone %p)  {
%i = ptrtoint ptr %p to i64
%q = inttoptr i64 %i to ptr
%v = load i8, ptr %q
ret i8 %v
}
define void @src(ptr noundef %p) {
  %r = call i8 @h1(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p) {
  %r = call i8 @h2(ptr %p)
  ret void
}
