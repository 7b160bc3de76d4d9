; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.
@t = constant [2 x ptr] [ptr @g, ptr @h]
define i32 @src(i1 noundef %c)  {
e:
  %i = zext i1 %c to i64
  %s = getelementptr ptr, ptr @t, i64 %i
  %r = load ptr, ptr %s
  store atomic i32 1, ptr @g monotonic, align 4
  store atomic i32 1, ptr @h monotonic, align 4
  %w = load i32, ptr %r
  ret i32 1
}
define i32 @tgt(i1 noundef %c)  {
e:
  %i = zext i1 %c to i64
  %s = getelementptr ptr, ptr @t, i64 %i
  %r = load ptr, ptr %s
  store atomic i32 1, ptr @g monotonic, align 4
  store atomic i32 1, ptr @h monotonic, align 4
  %w = load i32, ptr %r
  ret i32 %w
}
@g = global i32 0
@h = global i32 0
