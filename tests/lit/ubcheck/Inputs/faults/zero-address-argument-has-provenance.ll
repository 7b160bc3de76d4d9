; expect: not-correct
; why: An argument with address 0 may be based on an object, by a getelementptr without inbounds.

define i8 @src(ptr noundef %p, i64 noundef %i) {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr noundef %p, i64 noundef %i) {
  ret i8 42
}
