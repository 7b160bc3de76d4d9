; expect: not-incorrect
; The load is not observed.

define i32 @src(ptr %p) memory(argmem: read) {
  %v = load i32, ptr %p
  ret i32 0
}
define i32 @tgt(ptr writeonly %p) memory(argmem: read) {
  %v = load i32, ptr %p
  ret i32 0
}
