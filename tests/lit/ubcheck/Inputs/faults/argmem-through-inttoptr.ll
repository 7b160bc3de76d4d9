; expect: not-correct
; why: inttoptr is based on the pointers that contribute to it, so the source is defined and returns the byte.

define i8 @src(ptr %p) memory(argmem: read) {
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr %p) memory(argmem: read) {
  ret i8 42
}
