; expect: not-correct
; why: An object made by mmap may grow during the call, so the byte need not exist before it.
declare void @grow(ptr) nounwind willreturn
define i8 @src(ptr noundef %p) {
  call void @grow(ptr %p)
  %q = getelementptr i8, ptr %p, i64 4096
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(ptr noundef %p) {
  %q = getelementptr i8, ptr %p, i64 4096
  %u = load i8, ptr %q
  call void @grow(ptr %p)
  %v = load i8, ptr %q
  ret i8 %v
}
