; expect: not-correct
; writeonly allows a read only if it is not observable, and the new load through %p shows what the callee wrote. But a location may be read after it is written.
target datalayout = "p:32:32"
declare void @nf() nofree nosync
!0 = !{}
@b = global i8 0
define i8 @src(ptr noundef writeonly %p)  {
e:
  %c = icmp eq ptr %p, @b
  call void @llvm.assume(i1 %c)
  store i8 1, ptr %p
  call void @nf()
  %v = load i8, ptr @b
  ret i8 %v
}
define i8 @tgt(ptr noundef writeonly %p)  {
e:
  store i8 1, ptr %p
  call void @nf()
  %v = load i8, ptr %p
  ret i8 %v
}
