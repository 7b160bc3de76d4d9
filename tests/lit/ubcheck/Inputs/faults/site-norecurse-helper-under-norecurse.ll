; expect: not-correct
; @f may call @h again, without entering the entry.
define void @h() {
  call void @f()
  ret void
}

define void @src() norecurse {
  call void @h()
  ret void
}
define void @tgt() norecurse {
  call void @h() norecurse
  ret void
}
declare void @f()
