; expect: not-correct
; why: The second callee may write through the copy that the first kept.
declare void @keep(ptr)
declare void @k()
define internal void @h1(ptr %p) {
call void @keep(ptr readonly %p)
call void @k()
ret void
}
define internal void @h2(ptr readonly %p)  {
call void @keep(ptr readonly %p)
call void @k()
ret void
}
define void @src(ptr noundef %p) {
  call void @h1(ptr %p)
  ret void
}
define void @tgt(ptr noundef %p) {
  call void @h2(ptr %p)
  ret void
}
