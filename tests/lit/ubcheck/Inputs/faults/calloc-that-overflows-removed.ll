; expect: not-incorrect
; instcombine of LLVM 22 makes this fold, as if the allocation succeeded. The LangRef does not say that it may, and C has calloc give null on overflow.

define i1 @src()  {
e:
  %p=call ptr @calloc(i64 -1,i64 2)
  %c=icmp eq ptr %p,null
  ret i1 %c
}
define i1 @tgt()  {
e:
  ret i1 false
}
declare ptr @calloc(i64,i64)
