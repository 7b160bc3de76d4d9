; expect: not-incorrect
; Not in the LangRef; by C++ [new.delete.array] the source is undefined: the pointer is not from operator new[].
define i32 @src()  {
e:
  %p = call ptr @_Znwm(i64 4)
  call void @_ZdaPv(ptr %p)
  ret i32 1
}
define i32 @tgt()  {
e:
  %p = call ptr @_Znwm(i64 4)
  call void @_ZdaPv(ptr %p)
  ret i32 2
}
declare ptr @_Znwm(i64)
declare void @_ZdaPv(ptr)
