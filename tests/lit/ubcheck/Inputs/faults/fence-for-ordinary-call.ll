; expect: not-correct
; A call of an unknown function is not a fence.
declare void @f() nounwind willreturn nocallback
define void @src() {
call void @f()
ret void
}
define void @tgt() {
fence seq_cst
ret void
}
