; expect: not-incorrect
; noalias: "If there are other accesses not based on the argument or return value, the behavior is undefined", and puts reads through %q.
define void @src(ptr noalias %p, ptr %q)  {
e:
  %k = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %k)
  store i16 97, ptr %p
  %r = call i32 @puts(ptr %q)
  call void @use(i32 1)
  ret void
}
define void @tgt(ptr noalias %p, ptr %q)  {
e:
  %k = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %k)
  store i16 97, ptr %p
  %r = call i32 @puts(ptr %q)
  call void @use(i32 2)
  ret void
}
declare void @use(i32)
declare i32 @puts(ptr)
