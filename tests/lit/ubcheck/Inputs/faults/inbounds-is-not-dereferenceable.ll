; expect: not-correct
; why: For an object that can grow, inbounds refers to its maximal size, not its current one.

define i8 @src(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 8
  call void @llvm.assume(i1 true) ["noundef"(ptr %q)]
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 8
  call void @llvm.assume(i1 true) ["noundef"(ptr %q)]
  %v = load i8, ptr %p
  %u = load i64, ptr %p, align 1
  ret i8 %v
}
