; expect: not-correct
; memory(write): "Reading the location prior to writing it results in a poison value." The callee reads back the store in the source, and reads poison in the target.
target datalayout = "p:32:32"
declare noundef i32 @get(ptr captures(none)) memory(argmem: read)
!0 = !{}
@b = global i8 0
define i32 @src(ptr noundef writeonly %p)  {
e:
  %c = icmp eq ptr %p, @b
  call void @llvm.assume(i1 %c)
  %x = load i8, ptr @b, !noundef !0
  %z = icmp eq i8 %x, 0
  call void @llvm.assume(i1 %z)
  store i8 0, ptr %p
  %v = call i32 @get(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr noundef writeonly %p)  {
e:
  %v = call i32 @get(ptr %p)
  ret i32 %v
}
