; expect: not-incorrect
; @h calls itself, so the source is undefined.
define void @h(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @h(i1 false)
  ret void
b:
  ret void
}

define i32 @src() {
  call void @h(i1 true) norecurse
  ret i32 0
}
define i32 @tgt() {
  ret i32 1
}
