; expect: not-correct
; As read-back-alike-load.ll, with a memcpy: the new read shows what the callee wrote. But a location may be read after it is written.
target datalayout="p:32:32"
@b=global i8 0
@d=global i8 0
declare void @nf() nofree nosync memory(write)

define void @src(ptr noundef %p) memory(readwrite, argmem: write) {
e:
  %c=icmp eq ptr %p,@b
  call void @llvm.assume(i1 %c)
  store i8 1,ptr %p
  call void @nf()
  call void @llvm.memcpy.p0.p0.i32(ptr @d,ptr @b,i32 1,i1 false)
  ret void
}
define void @tgt(ptr noundef %p) memory(readwrite, argmem: write) {
e:
  store i8 1,ptr %p
  call void @nf()
  call void @llvm.memcpy.p0.p0.i32(ptr @d,ptr %p,i32 1,i1 false)
  ret void
}
