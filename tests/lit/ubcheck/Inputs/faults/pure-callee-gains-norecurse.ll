; expect: not-correct
; why: A function that touches no memory may be recursive.
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @src(i8 %x) {
%r = call i8 @f(i8 %x)
ret i8 %r
}
define i8 @tgt(i8 %x) {
%r = call i8 @f(i8 %x) norecurse
ret i8 %r
}
