; expect: incorrect
; It is wrong for a vscale of 4.
define i1 @src(<vscale x 128 x i1> noundef %v) {
  %s = call i32 @llvm.vscale.i32()
  %r = icmp ult i32 %s, 4
  ret i1 %r
}
define i1 @tgt(<vscale x 128 x i1> noundef %v) {
  ret i1 true
}
