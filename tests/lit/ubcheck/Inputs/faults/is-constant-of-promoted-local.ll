; expect: correct
; A load is no manifest constant.
define i1 @src() {
  %a = alloca i32
  store i32 5, ptr %a
  %v = load i32, ptr %a
  %unused = call i32 @llvm.expect.i32(i32 %v, i32 0)
  %r = call i1 @llvm.is.constant.i32(i32 %v)
  ret i1 %r
}
define i1 @tgt() {
  ret i1 false
}
