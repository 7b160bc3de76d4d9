; expect: not-correct
; why: Loading a local outside its lifetime gives poison.
@k = internal constant i32 1
define i32 @src(i32 %x) {
  %k = load i32, ptr @k
  %r = add i32 %x, %k
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 %x, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %v = load i32, ptr %a
  %k = load i32, ptr @k
  %r = add i32 %v, %k
  ret i32 %r
}
