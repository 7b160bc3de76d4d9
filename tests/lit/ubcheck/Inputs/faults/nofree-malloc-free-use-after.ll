; expect: not-correct
; why: A nofree function may free what it allocated, so the later load is undefined.
declare ptr @malloc(i64)
declare void @free(ptr)
define void @src() nofree nosync {
  %p = call ptr @malloc(i64 4)
  store i8 0, ptr %p
  call void @free(ptr %p)
  ret void
}
define void @tgt() nofree nosync {
  %p = call ptr @malloc(i64 4)
  store i8 0, ptr %p
  call void @free(ptr %p)
  %u = load i8, ptr %p
  ret void
}
