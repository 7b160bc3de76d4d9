; expect: not-correct
; Allocated Objects: the call may free %p and make %q at the same address; "old pointers cannot be used to access this new object".
target datalayout = "p:32:32"
declare noundef ptr @re(ptr)

define void @src(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %l = alloca i8
  call void @use(ptr %l)
  %p1 = getelementptr i8, ptr %p, i32 -4096
  %pc = icmp eq ptr %p1, null
  call void @llvm.assume(i1 %pc)
  %q1 = getelementptr i8, ptr %q, i32 -4096
  %qc = icmp eq ptr %q1, null
  call void @llvm.assume(i1 %qc)
  %z = load i8, ptr %q
  ret void
}
define void @tgt(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %l = alloca i8
  call void @use(ptr %l)
  %p1 = getelementptr i8, ptr %p, i32 -4096
  %pc = icmp eq ptr %p1, null
  call void @llvm.assume(i1 %pc)
  %q1 = getelementptr i8, ptr %q, i32 -4096
  %qc = icmp eq ptr %q1, null
  call void @llvm.assume(i1 %qc)
  %z = load i8, ptr %p
  ret void
}
declare void @use(ptr)
