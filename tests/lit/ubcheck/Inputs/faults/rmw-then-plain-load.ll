; expect: not-correct
; plain load races

define i32 @src(ptr %p) {
  %o = atomicrmw xchg ptr %p, i32 7 monotonic
  ret i32 7
}
define i32 @tgt(ptr %p) {
  %o = atomicrmw xchg ptr %p, i32 7 monotonic
  %b = load i32, ptr %p
  ret i32 %b
}
