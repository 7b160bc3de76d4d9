; expect: not-incorrect
; why: Optimization attributes can be freely dropped.
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @src(i8 noundef %x) {
%r = call i8 @f(i8 returned %x)
%s = add i8 %r, 1
ret i8 %s
}
define i8 @tgt(i8 noundef %x) {
%r = call i8 @f(i8  %x)
%s = add i8 %r, 1
ret i8 %s
}
