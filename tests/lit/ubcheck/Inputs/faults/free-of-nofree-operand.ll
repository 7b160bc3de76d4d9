; expect: not-incorrect
; nofree: the function does not free the pointer, or "a memory allocation which existed before the call"; the source does, so it is undefined.
define i32 @src()  {
e:
  %p = call nonnull ptr @malloc(i64 4)
  call void @free(ptr nofree %p)
  ret i32 1
}
define i32 @tgt()  {
e:
  %p = call nonnull ptr @malloc(i64 4)
  call void @free(ptr nofree %p)
  ret i32 2
}
declare ptr @malloc(i64)
declare void @free(ptr)
