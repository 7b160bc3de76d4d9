; expect: incorrect
; An unknown bundle may read and write the heap.
define i8 @src(ptr %p) {
  store i8 1, ptr %p
  ret i8 1
}
define i8 @tgt(ptr %p) {
  store i8 1, ptr %p
  call void @llvm.donothing() ["x"(ptr %p)]
  %v = load i8, ptr %p
  ret i8 %v
}
