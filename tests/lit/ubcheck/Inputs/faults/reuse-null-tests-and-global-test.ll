; expect: not-correct
; Allocated Objects: the call may free %p and make %q at the same address; "old pointers cannot be used to access this new object".
target datalayout = "p:32:32"
declare noundef ptr @re(ptr)
@g = global i8 0

define void @src(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %p1 = getelementptr i8, ptr %p, i32 -4096
  %pc = icmp eq ptr %p1, null
  call void @llvm.assume(i1 %pc)
  %q1 = getelementptr i8, ptr %q, i32 -4096
  %qc = icmp eq ptr %q1, null
  call void @llvm.assume(i1 %qc)
  %u = icmp ne ptr %p, @g
  call void @llvm.assume(i1 %u)
  %z = load i8, ptr %q
  ret void
}
define void @tgt(ptr noundef %p) {
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
  %y = load i8, ptr %q
  %p1 = getelementptr i8, ptr %p, i32 -4096
  %pc = icmp eq ptr %p1, null
  call void @llvm.assume(i1 %pc)
  %q1 = getelementptr i8, ptr %q, i32 -4096
  %qc = icmp eq ptr %q1, null
  call void @llvm.assume(i1 %qc)
  %u = icmp ne ptr %p, @g
  call void @llvm.assume(i1 %u)
  %z = load i8, ptr %p
  ret void
}
