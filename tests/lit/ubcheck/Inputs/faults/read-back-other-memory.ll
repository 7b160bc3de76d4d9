; expect: not-correct
; memory(write): "Reading the location prior to writing it results in a poison value." The callee reads back the store in the source, and reads poison in the target.
target datalayout = "p:32:32"
declare noundef i32 @r() memory(read, argmem: none, inaccessiblemem: none)
!0 = !{}
@b = global i8 0
define i32 @src(ptr noundef %p) memory(write, argmem: read) {
e:
  %c = icmp eq ptr %p, @b
  call void @llvm.assume(i1 %c)
  %x = load i8, ptr %p, !noundef !0
  %z = icmp eq i8 %x, 0
  call void @llvm.assume(i1 %z)
  store i8 0, ptr @b
  %v = call i32 @r()
  ret i32 %v
}
define i32 @tgt(ptr noundef %p) memory(write, argmem: read) {
e:
  %v = call i32 @r()
  ret i32 %v
}
