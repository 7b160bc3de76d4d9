; expect: not-incorrect
; Not in the LangRef; by C++ [new.delete.single] the source is undefined: the pointer is not from operator new.
define i32 @src()  {
e:
  %p = call nonnull ptr @malloc(i64 4)
  call void @_ZdlPv(ptr %p)
  ret i32 1
}
define i32 @tgt()  {
e:
  %p = call nonnull ptr @malloc(i64 4)
  call void @_ZdlPv(ptr %p)
  ret i32 2
}
declare ptr @malloc(i64)
declare void @_ZdlPv(ptr)
