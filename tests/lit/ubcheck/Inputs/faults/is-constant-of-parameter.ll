; expect: not-correct
; A parameter is no manifest constant.
define i1 @src(i32 noundef %x) {
  %r = call i1 @llvm.is.constant.i32(i32 %x)
  ret i1 %r
}
define i1 @tgt(i32 noundef %x) {
  ret i1 true
}
