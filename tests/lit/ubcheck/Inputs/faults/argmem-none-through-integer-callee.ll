; expect: incorrect
; @poke may write through inttoptr of the address, which is argument memory.
declare void @poke(i64)
define void @src(ptr %p)  {
  %i = ptrtoint ptr %p to i64
  call void @poke(i64 %i)
  ret void
}
define void @tgt(ptr %p) memory(readwrite, argmem: none) {
  %i = ptrtoint ptr %p to i64
  call void @poke(i64 %i)
  ret void
}
