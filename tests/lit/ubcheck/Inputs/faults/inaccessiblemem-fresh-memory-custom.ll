; expect: not-correct
; why: An allocator may initialise and return new memory while touching only inaccessible memory, so the source is defined.
declare noalias ptr @al(i64) allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
define ptr @src() memory(inaccessiblemem: readwrite) {
  %p = call ptr @al(i64 16)
  store i8 1, ptr %p
  ret ptr %p
}
define ptr @tgt() memory(inaccessiblemem: readwrite) {
  %p = call ptr @al(i64 16)
  store i8 2, ptr %p
  ret ptr %p
}
