; expect: not-correct
; returned on an immediate operand

define i1 @src(i1 %x) {
  %v = call i1 @llvm.ctlz.i1(i1 %x, i1 false)
  ret i1 %v
}
define i1 @tgt(i1 %x) {
  %v = call i1 @llvm.ctlz.i1(i1 %x, i1 returned false)
  ret i1 %v
}
