; expect: correct
; What the callee reads of those bytes before they are initialized is poison.
declare void @f(ptr captures(none)) nounwind willreturn nosync
define void @src(ptr noundef initializes((0, 4)) %p) {
  call void @f(ptr readonly %p)
  store i32 1, ptr %p
  ret void
}
define void @tgt(ptr noundef initializes((0, 4)) %p) {
  store i32 1, ptr %p
  call void @f(ptr readonly %p)
  store i32 1, ptr %p
  ret void
}
