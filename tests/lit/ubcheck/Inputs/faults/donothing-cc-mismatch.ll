; expect: not-correct
; calling convention mismatch is UB

define void @src() {
call  void @llvm.donothing()
ret void
}
define void @tgt() {
call fastcc void @llvm.donothing()
ret void
}
