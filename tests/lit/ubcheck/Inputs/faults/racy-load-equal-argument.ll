; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.

define i32 @src(ptr noundef %p)  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %c = icmp eq ptr %p, @g
  br i1 %c, label %y, label %n
y:
  %w = load i32, ptr %p
  ret i32 1
n:
  ret i32 0
}
define i32 @tgt(ptr noundef %p)  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %c = icmp eq ptr %p, @g
  br i1 %c, label %y, label %n
y:
  %w = load i32, ptr %p
  ret i32 %w
n:
  ret i32 0
}
@g = global i32 0
