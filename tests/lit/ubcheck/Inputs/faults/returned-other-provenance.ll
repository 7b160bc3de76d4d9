; expect: not-correct
; The two pointers may belong to different objects.
define ptr @src(ptr noundef %p, ptr noundef %q) {
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  ret ptr %q
}
define ptr @tgt(ptr noundef returned %p, ptr noundef %q) {
  ret ptr %q
}
