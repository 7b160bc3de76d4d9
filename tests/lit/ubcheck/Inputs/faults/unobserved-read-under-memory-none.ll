; expect: correct
; memory(none) rules out only the reads that are observed.
define i32 @src(ptr dereferenceable(4) align 4 %p) memory(none) {
  ret i32 0
}
define i32 @tgt(ptr dereferenceable(4) align 4 %p) memory(none) {
  %unused = load i32, ptr %p
  ret i32 0
}
