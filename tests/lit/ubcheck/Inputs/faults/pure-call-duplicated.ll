; expect: not-correct
; why: A memory(none) callee may return freeze poison, so two calls may differ.
declare noundef i8 @f() memory(none) nounwind willreturn
define i8 @src() {
  %a = call i8 @f()
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt() {
  %a = call i8 @f()
  %b = call i8 @f()
  %r = sub i8 %a, %b
  ret i8 %r
}
