; expect: not-incorrect
; Nothing is accessed through the result.

define i1 @src(ptr noundef %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  %c = icmp eq ptr %r, null
  ret i1 %c
}
define i1 @tgt(ptr noundef %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr captures(address) %p, i64 -8)
  %c = icmp eq ptr %r, null
  ret i1 %c
}
