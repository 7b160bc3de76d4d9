; expect: not-correct
; why: The dead load is harmless and unused, and the result differs.
@k = internal constant i32 1
define i32 @src(i32 %x) {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 %x, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %v = load i32, ptr %a
  %k = load i32, ptr @k
  ret i32 %k
}
define i32 @tgt(i32 %x) {
  ret i32 2
}
