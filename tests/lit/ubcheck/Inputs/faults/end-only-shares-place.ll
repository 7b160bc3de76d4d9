; expect: not-correct
; a has ended when b starts, so they may share a place.

define i1 @src() {
  ret i1 false
}
define i1 @tgt() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
