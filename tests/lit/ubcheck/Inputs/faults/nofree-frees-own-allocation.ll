; expect: not-correct
; why: A nofree function may free what it allocated, so the load cannot sink below the release.
declare ptr @mk()
declare void @rel(ptr)
define i8 @src() nofree nosync {
  %p = call ptr @mk()
  %v = load i8, ptr %p
  call void @rel(ptr %p)
  ret i8 %v
}
define i8 @tgt() nofree nosync {
  %p = call ptr @mk()
  %v = load i8, ptr %p
  call void @rel(ptr %p)
  %u = load i8, ptr %p
  ret i8 %v
}
