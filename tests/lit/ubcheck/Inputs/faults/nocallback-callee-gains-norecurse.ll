; expect: not-correct
; why: A nocallback function may still recurse within its own module.
declare void @f() nocallback
define void @src() {
call void @f()
ret void
}
define void @tgt() {
call void @f() norecurse
ret void
}
