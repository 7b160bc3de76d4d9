; expect: not-correct
; why: When %c holds the target returns 1 for 0; the dead load is unused.

define i8 @src(i8 noundef %x, i1 noundef %c) {
  ret i8 0
}
define i8 @tgt(i8 noundef %x, i1 noundef %c) {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 %x, ptr %a
  %e = call i1 @llvm.expect.i1(i1 %c, i1 true)
  br i1 %e, label %k, label %j
  k:
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %j
  j:
  %v = load i8, ptr %a
  %r = zext i1 %c to i8
  ret i8 %r
}
