; expect: not-correct
; why: The comparison function may free memory that existed before, which breaks nofree.
declare void @qsort(ptr, i64, i64, ptr)
define void @src(ptr %b, ptr %c) {
  call void @qsort(ptr %b, i64 2, i64 4, ptr %c)
  ret void
}
define void @tgt(ptr %b, ptr %c) nofree {
  call void @qsort(ptr %b, i64 2, i64 4, ptr %c)
  ret void
}
