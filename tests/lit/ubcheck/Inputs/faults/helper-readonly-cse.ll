; expect: not-incorrect
; why: Two calls of a memory(read) function with nothing between them are one.
declare i8 @f()
define i8 @w() memory(read) nounwind willreturn nosync {
%r = call i8 @f()
ret i8 %r
}
define i8 @src() {
  %a = call i8 @w()
  %b = call i8 @w()
  ret i8 %b
}
define i8 @tgt() {
  %a = call i8 @w()
  ret i8 %a
}
