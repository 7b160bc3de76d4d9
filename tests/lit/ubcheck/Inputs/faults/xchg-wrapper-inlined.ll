; expect: not-incorrect
; inlining, then xchg with a dead result is a store
define internal i32 @h(ptr %p) {
%a = atomicrmw xchg ptr %p, i32 1 monotonic
ret i32 %a
}
define void @src(ptr %p) {
  %a = call i32 @h(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}
