; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically to
; the address. The source ignores or freezes the racy value; the target depends on it.

define void @src()  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %w = load i32, ptr @g
  ret void
}
define void @tgt()  {
e:
  store atomic i32 1, ptr @g unordered, align 4
  %w = load i32, ptr @g, !noundef !{}
  ret void
}
@g = global i32 0
