; expect: not-correct
; Allocated Objects: "Even if the object is at the same location as the old one, old pointers cannot be used to access this new object." The call may free %p and give %q the same address.
target datalayout = "p:32:32"
declare noundef ptr @re(ptr)
declare ptr @realloc(ptr,i32)
declare ptr @malloc(i32)
define void @src(ptr noundef %p)  {
e:
  %x = load i8, ptr %p
  call void @free(ptr %p)
  %q = call ptr @malloc(i32 1)
  %y = load i8, ptr %q
  %i = ptrtoint ptr %p to i32
  %j = ptrtoint ptr %q to i32
  %c = icmp eq i32 %i, 16
  call void @llvm.assume(i1 %c)
  %d = icmp eq i32 %j, 16
  call void @llvm.assume(i1 %d)
  %z = load i8, ptr %q
  ret void
}
define void @tgt(ptr noundef %p)  {
e:
  %x = load i8, ptr %p
  call void @free(ptr %p)
  %q = call ptr @malloc(i32 1)
  %y = load i8, ptr %q
  %i = ptrtoint ptr %p to i32
  %j = ptrtoint ptr %q to i32
  %c = icmp eq i32 %i, 16
  call void @llvm.assume(i1 %c)
  %d = icmp eq i32 %j, 16
  call void @llvm.assume(i1 %d)
  %z = load i8, ptr %p
  ret void
}
declare void @free(ptr)
