; expect: not-correct
; @k lets the provenance out as a number, which @poke uses afterwards.
declare i64 @toint(ptr) memory(none) nounwind willreturn
declare void @poke(i64)
define i64 @h(ptr %p) {
  %n = call i64 @toint(ptr %p)
  ret i64 %n
}
define i64 @k(ptr captures(address) %p) {
  %n = call i64 @toint(ptr %p)
  ret i64 %n
}

define void @src(ptr %p) {
  %n = call i64 @h(ptr %p)
  call void @poke(i64 %n)
  ret void
}
define void @tgt(ptr %p) {
  %n = call i64 @k(ptr %p)
  call void @poke(i64 %n)
  ret void
}
