; expect: incorrect
; @poke may store through inttoptr of the address, which is based on %p.
declare void @poke(i64)
define void @src(ptr  %p) {
  %i = ptrtoint ptr %p to i64
  call void @poke(i64 %i)
  ret void
}
define void @tgt(ptr readonly %p) {
  %i = ptrtoint ptr %p to i64
  call void @poke(i64 %i)
  ret void
}
