; expect: not-correct
; A call of an unknown function is not a fence.
declare void @"(fence seq_cst)"() nounwind willreturn nocallback
define void @src() {
call void @"(fence seq_cst)"()
ret void
}
define void @tgt() {
fence seq_cst
ret void
}
