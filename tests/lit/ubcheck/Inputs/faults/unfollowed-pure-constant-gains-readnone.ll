; expect: not-correct
; @w reads the constant through its operand.
@s = constant i8 7
define i8 @w(ptr %x, ...) memory(none) nounwind willreturn {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @llvm.va_end.p0(ptr %l)
  %f = load i8, ptr %x
  ret i8 %f
}
define i8 @src() {
  %a = call i8 (ptr, ...) @w(ptr @s)
  ret i8 %a
}
define i8 @tgt() {
  %a = call i8 (ptr, ...) @w(ptr readnone @s)
  ret i8 %a
}
