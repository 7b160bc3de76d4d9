; expect: not-correct
; The callee may freeze its operand; the target calls it with 0 and 1 from one place.
declare i8 @u(i8) memory(none) nounwind willreturn

define i8 @src() {
  %a = call i8 @u(i8 undef)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt() {
  br label %l
l:
  %i = phi i8 [0, %0], [1, %l]
  %a = phi i8 [0, %0], [%b, %l]
  %b = call i8 @u(i8 %i)
  %c = icmp eq i8 %i, 0
  br i1 %c, label %l, label %e
e:
  %r = sub i8 %a, %b
  ret i8 %r
}
