; expect: not-incorrect
; ptrmask captures only through its result

define void @src(ptr noundef %p) {
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  %v = load i8, ptr %m
  ret void
}
define void @tgt(ptr noundef captures(none) %p) {
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  %v = load i8, ptr %m
  ret void
}
