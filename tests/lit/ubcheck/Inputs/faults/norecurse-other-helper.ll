; expect: not-correct
; @u may call @h2 once; that is defined in the source, and in the target re-enters the norecurse @h2
declare void @u()
define void @h1() norecurse {
call void @u()
ret void
}
define void @h2() norecurse {
call void @u()
ret void
}
define void @src() {
call void @h1()
ret void
}
define void @tgt() {
call void @h2()
ret void
}
