; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically there; the source ignores the racy value and the target returns it.

define i32 @src(ptr noundef %p)  {
e:
  store ptr %p, ptr @gp
  store atomic i32 1, ptr @g monotonic, align 4
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  %w = load i32, ptr %p
  ret i32 1
}
define i32 @tgt(ptr noundef %p)  {
e:
  store ptr %p, ptr @gp
  store atomic i32 1, ptr @g monotonic, align 4
  %c = icmp eq ptr %p, @g
  call void @llvm.assume(i1 %c)
  %w = load i32, ptr %p
  ret i32 %w
}
@g = global i32 0
@gp = global ptr null
