; expect: not-incorrect
; the old value goes to a parameter that is ignored; xchg monotonic with a dead result is a store
define internal void @h(i32 %x) {
ret void
}
define void @src(ptr %p) {
  %a = atomicrmw xchg ptr %p, i32 1 monotonic
  call void @h(i32 %a)
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}
