; expect: not-correct
; afn library cse
declare double @sin(double) memory(none) nounwind willreturn
define double @src(double %x, ptr %p) {
%a = call afn double @sin(double %x)
store double %a, ptr %p
%b = call double @sin(double %x)
ret double %b
}
define double @tgt(double %x, ptr %p) {
%a = call afn double @sin(double %x)
store double %a, ptr %p
ret double %a
}
