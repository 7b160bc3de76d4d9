; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.

define i32 @src(i1 noundef %c)  {
e:
  %r = select i1 %c, ptr @g, ptr @h
  store atomic i32 1, ptr %r monotonic, align 4
  br i1 %c, label %y, label %n
y:
  %w = load i32, ptr @g
  ret i32 1
n:
  ret i32 0
}
define i32 @tgt(i1 noundef %c)  {
e:
  %r = select i1 %c, ptr @g, ptr @h
  store atomic i32 1, ptr %r monotonic, align 4
  br i1 %c, label %y, label %n
y:
  %w = load i32, ptr @g
  ret i32 %w
n:
  ret i32 0
}
@g = global i32 0
@h = global i32 0
