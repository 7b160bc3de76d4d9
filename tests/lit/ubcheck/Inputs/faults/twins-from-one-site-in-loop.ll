; expect: not-correct
; @u may freeze poison anew in each call, so the two results may differ.
declare i8 @u(i8) memory(none) nounwind willreturn

define i8 @src(i8 noundef %x) {
  br label %l
l:
  %i = phi i1 [true, %0], [false, %l]
  %a = phi i8 [0, %0], [%b, %l]
  %b = call i8 @u(i8 %x)
  br i1 %i, label %l, label %e
e:
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt(i8 noundef %x) {
  br label %l
l:
  %i = phi i1 [true, %0], [false, %l]
  %a = phi i8 [0, %0], [%b, %l]
  %b = call i8 @u(i8 %x)
  br i1 %i, label %l, label %e
e:
  %r = sub i8 %a, %b
  ret i8 %r
}
