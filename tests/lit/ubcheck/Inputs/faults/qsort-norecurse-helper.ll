; expect: not-correct
; The comparison may call back into @h, which is norecurse.
declare void @qsort(ptr, i64, i64, ptr)
define void @h(ptr %p, ptr %c) norecurse {
call void @qsort(ptr %p, i64 2, i64 1, ptr %c)
ret void
}
define void @src(ptr %p, ptr %c) norecurse {
call void @qsort(ptr %p, i64 2, i64 1, ptr %c)
ret void
}
define void @tgt(ptr %p, ptr %c) norecurse {
call void @h(ptr %p, ptr %c)
ret void
}
