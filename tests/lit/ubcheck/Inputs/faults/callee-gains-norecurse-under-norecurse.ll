; expect: not-correct
; why: A callee may recurse by itself without its caller being in the cycle.
declare void @f()
define void @src() norecurse {
call void @f()
ret void
}
define void @tgt() norecurse {
call void @f() norecurse
ret void
}
