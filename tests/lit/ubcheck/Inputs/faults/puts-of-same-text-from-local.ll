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
  %a = alloca i16
  store i16 97, ptr %a
  %r = call i32 @puts(ptr %a)
  store i32 0, ptr @g
  ret void
}
@g = global i32 0
declare i32 @puts(ptr)
