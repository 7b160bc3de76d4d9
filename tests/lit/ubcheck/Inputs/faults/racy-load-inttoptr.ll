; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.

define i32 @src()  {
e:
  store atomic i32 1, ptr @g monotonic, align 4
  %i = ptrtoint ptr @g to i64
  %q = inttoptr i64 %i to ptr
  %w = load i32, ptr %q
  ret i32 1
}
define i32 @tgt()  {
e:
  store atomic i32 1, ptr @g monotonic, align 4
  %i = ptrtoint ptr @g to i64
  %q = inttoptr i64 %i to ptr
  %w = load i32, ptr %q
  ret i32 %w
}
@g = global i32 0
