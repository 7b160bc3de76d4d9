; expect: not-correct
; a noreturn call that returns is UB

define void @src() {
call void @llvm.donothing() 
ret void
}
define void @tgt() {
call void @llvm.donothing() noreturn
ret void
}
