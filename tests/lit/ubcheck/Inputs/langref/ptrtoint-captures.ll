; expect: not-correct
define i64 @src(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
define i64 @tgt(ptr captures(address) %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
