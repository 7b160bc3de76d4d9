; expect: not-correct
; afn result swapped

define double @src(double %x) {
%a = call afn double @llvm.sin.f64(double %x)
%b = call double @llvm.sin.f64(double %x)
ret double %b
}
define double @tgt(double %x) {
%a = call afn double @llvm.sin.f64(double %x)
%b = call double @llvm.sin.f64(double %x)
ret double %a
}
