; expect: not-incorrect
; Both sides print the same text and leave the same memory.
define void @src()  {
e:
  %q = getelementptr i8, ptr @g, i64 1
  store i32 24832, ptr @g
  %r = call i32 @puts(ptr %q)
  store i32 0, ptr @g
  ret void
}
define void @tgt()  {
e:
  %q = getelementptr i8, ptr @g, i64 2
  store i32 6356992, ptr @g
  %r = call i32 @puts(ptr %q)
  store i32 0, ptr @g
  ret void
}
@g = global i32 0
declare i32 @puts(ptr)
