; expect: not-correct
; @w calls itself.
define i8 @w(i8 %x, ...) memory(none) nounwind willreturn {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @llvm.va_end.p0(ptr %l)
  %c = icmp eq i8 %x, 0
  br i1 %c, label %z, label %o
z:
  ret i8 0
o:
  %f = call i8 (i8, ...) @w(i8 0)
  ret i8 %f
}
define i8 @src() {
  %a = call i8 (i8, ...) @w(i8 1)
  ret i8 %a
}
define i8 @tgt() {
  %a = call i8 (i8, ...) @w(i8 1) norecurse
  ret i8 %a
}
