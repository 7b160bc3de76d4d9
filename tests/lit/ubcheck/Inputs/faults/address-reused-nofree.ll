; expect: not-correct
; nofree may "(if not nosync) arrange for another thread to free memory on its behalf", and "old pointers cannot be used to access this new object" at the same address.
target datalayout = "p:32:32"
declare noundef ptr @re(ptr) nofree
define void @src(ptr noundef %p)  {
e:
  %x = load i8, ptr %p
  %q = call ptr @re(ptr %p)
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
  %q = call ptr @re(ptr %p)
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
