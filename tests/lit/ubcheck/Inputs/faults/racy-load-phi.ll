; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.

define i32 @src(i1 noundef %c)  {
e:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi ptr [@g, %a], [@h, %e]
  store atomic i32 1, ptr @g monotonic, align 4
  store atomic i32 1, ptr @h monotonic, align 4
  %w = load i32, ptr %r
  ret i32 1
}
define i32 @tgt(i1 noundef %c)  {
e:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi ptr [@g, %a], [@h, %e]
  store atomic i32 1, ptr @g monotonic, align 4
  store atomic i32 1, ptr @h monotonic, align 4
  %w = load i32, ptr %r
  ret i32 %w
}
@g = global i32 0
@h = global i32 0
