; expect: not-correct
; a function need not be readable
declare void @h()
declare void @k()

define void @src(i1 noundef %c) {
  %q = select i1 %c, ptr @h, ptr @k
  ret void
}
define void @tgt(i1 noundef %c) {
  %q = select i1 %c, ptr @h, ptr @k
  %v = load i8, ptr %q
  ret void
}
