; expect: not-correct
; @u may call @h once; that is defined in the source, and in the target re-enters the norecurse @h
declare void @u()
define void @h() norecurse {
call void @u()
ret void
}
define void @src() norecurse {
call void @u()
ret void
}
define void @tgt() norecurse {
call void @h()
ret void
}
