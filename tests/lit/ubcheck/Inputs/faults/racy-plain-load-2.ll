; expect: not-correct
; Memory model: a non-atomic read that may see more than one write returns undef. Another thread may store atomically to
; the address. The source ignores or freezes the racy value; the target depends on it.

define i32 @src(ptr %p, i32 noundef %x)  {
e:
  %o = atomicrmw xchg ptr %p, i32 %x monotonic
  %w = load i32, ptr %p
  ret i32 %x
}
define i32 @tgt(ptr %p, i32 noundef %x)  {
e:
  %o = atomicrmw xchg ptr %p, i32 %x monotonic
  %w = load i32, ptr %p
  ret i32 %w
}
