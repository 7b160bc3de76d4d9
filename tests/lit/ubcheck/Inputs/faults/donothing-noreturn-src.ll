; expect: not-incorrect
; source is UB: a noreturn call returns

define i8 @src() {
call void @llvm.donothing() noreturn
ret i8 0
}
define i8 @tgt() {
call void @llvm.donothing() noreturn
ret i8 1
}
