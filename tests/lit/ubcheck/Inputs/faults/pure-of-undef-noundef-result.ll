; expect: not-correct
; @f may be freeze; then the source is defined, and the target may return a non-zero
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @src() {
%a = call noundef i8 @f(i8 undef)
%b = call noundef i8 @f(i8 undef)
ret i8 0
}
define i8 @tgt() {
%a = call i8 @f(i8 0)
%b = call i8 @f(i8 1)
%d = sub i8 %a, %b
ret i8 %d
}
