; expect: not-incorrect
; instcombine of LLVM 22 makes this fold, as if the allocation succeeded. The LangRef does not say that it may, and C has calloc give null on overflow.

define i1 @src(i64 noundef %n)  {
e:
  %p=call ptr @calloc(i64 %n,i64 8)
  %c=icmp eq ptr %p,null
  call void @free(ptr %p)
  ret i1 %c
}
define i1 @tgt(i64 noundef %n)  {
e:
  ret i1 false
}
declare void @free(ptr)
declare ptr @calloc(i64,i64)
