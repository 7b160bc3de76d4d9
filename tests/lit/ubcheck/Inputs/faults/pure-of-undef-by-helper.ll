; expect: not-correct
; @f may be freeze; then the source gives 0 and the target -1
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @h(i8 %x) {
%r = call i8 @f(i8 %x)
ret i8 %r
}
define i8 @src() {
%a = call i8 @f(i8 undef)
%d = sub i8 %a, %a
ret i8 %d
}
define i8 @tgt() {
%a = call i8 @h(i8 0)
%b = call i8 @h(i8 1)
%d = sub i8 %a, %b
ret i8 %d
}
