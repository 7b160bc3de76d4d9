; expect: not-incorrect
; Not in the LangRef; by C++ [new.delete.single] the source is undefined: the size is not the one allocated.
define i32 @src()  {
e:
  %p = call ptr @_Znwm(i64 4)
  call void @_ZdlPvm(ptr %p, i64 64)
  ret i32 1
}
define i32 @tgt()  {
e:
  %p = call ptr @_Znwm(i64 4)
  call void @_ZdlPvm(ptr %p, i64 64)
  ret i32 2
}
declare ptr @_Znwm(i64)
declare void @_ZdlPvm(ptr,i64)
