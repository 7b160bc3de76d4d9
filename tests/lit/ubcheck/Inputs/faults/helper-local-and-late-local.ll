; expect: not-correct
; why: Locals whose lifetimes do not overlap may have the same address.
define internal i64 @h1() {
%a = alloca i64
%i = ptrtoint ptr %a to i64
ret i64 %i
}
define i1 @src() {
  ret i1 false
}
define i1 @tgt() {
  %a = alloca i64
  %x = call i64 @h1()
  call void @llvm.lifetime.start.p0(ptr %a)
  %y = ptrtoint ptr %a to i64
  %c = icmp eq i64 %x, %y
  ret i1 %c
}
