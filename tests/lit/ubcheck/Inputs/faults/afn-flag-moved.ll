; expect: not-correct
; afn flag moved

define double @src(double %x) {
%a = call afn double @llvm.exp.f64(double %x)
%b = call  double @llvm.exp.f64(double %x)
ret double %b
}
define double @tgt(double %x) {
%a = call  double @llvm.exp.f64(double %x)
%b = call afn double @llvm.exp.f64(double %x)
ret double %b
}
