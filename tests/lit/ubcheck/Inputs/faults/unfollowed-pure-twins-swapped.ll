; expect: not-correct
; Each call of @w freezes anew.
define i8 @w(i8 %x, ...) memory(none) nounwind willreturn {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @llvm.va_end.p0(ptr %l)
  %f = freeze i8 poison
  ret i8 %f
}
define i8 @src() {
  %a = call i8 (i8, ...) @w(i8 0)
  %b = call i8 (i8, ...) @w(i8 0)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt() {
  %a = call i8 (i8, ...) @w(i8 0)
  %b = call i8 (i8, ...) @w(i8 0)
  %r = sub i8 %a, %b
  ret i8 %r
}
