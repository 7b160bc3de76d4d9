; expect: not-correct
; @toint is ptrtoint, and @poke stores through inttoptr.
declare i64 @toint(ptr) memory(none) nounwind willreturn
declare void @poke(i64)
define void @h(ptr %p) {
  %n = call i64 @toint(ptr %p)
  call void @poke(i64 %n)
  ret void
}
define void @k(ptr readonly %p) {
  %n = call i64 @toint(ptr %p)
  call void @poke(i64 %n)
  ret void
}

define void @src(ptr %p) {
  call void @h(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @k(ptr %p)
  ret void
}
