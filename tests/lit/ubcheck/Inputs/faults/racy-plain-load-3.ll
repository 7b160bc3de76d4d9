; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically to
; the address. The source ignores or freezes the racy value; the target depends on it.

define i32 @src()  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %w = load i32, ptr @g
  %f = freeze i32 %w
  ret i32 %f
}
define i32 @tgt()  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %w = load i32, ptr @g
  ret i32 %w
}
@g = global i32 0
