; expect: not-correct
; Allocated Objects: the call may free %p and make %q at the same address; "old pointers cannot be used to access this new object".
target datalayout = "p:32:32"
declare noundef ptr @re(ptr)
@g = global [0 x i8] zeroinitializer
define void @src(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %pc = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %pc)
  %qc = icmp eq ptr %q, @g
  call void @llvm.assume(i1 %qc)
  %z = load i8, ptr %q
  ret void
}
define void @tgt(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %pc = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %pc)
  %qc = icmp eq ptr %q, @g
  call void @llvm.assume(i1 %qc)
  %z = load i8, ptr %p
  ret void
}
