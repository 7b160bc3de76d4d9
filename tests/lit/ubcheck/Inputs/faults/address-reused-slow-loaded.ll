; expect: not-correct
; Allocated Objects: "Even if the object is at the same location as the old one, old pointers cannot be used to access this new object." The call may free %p and give %q the same address. This one is `correct` with --timeout 35, and runs out of time by default.
target datalayout = "p:32:32"
declare noundef ptr @re(ptr)
declare ptr @realloc(ptr,i64)
declare noundef ptr @mk()
define void @src(ptr noundef %p)  {
e:
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  %z = load i8, ptr %q
  ret void
}
define void @tgt(ptr noundef %p)  {
e:
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  %z = load i8, ptr %p
  ret void
}
