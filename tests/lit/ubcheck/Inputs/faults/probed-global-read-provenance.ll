; expect: not-correct
; Two stores show that %p is @b. The caller may write through the copy.
@g = global ptr null
@b = global i8 0
define void @src(ptr noundef captures(address, read_provenance) %p) {
  store i8 1, ptr @b
  %a = load i8, ptr %p
  store i8 2, ptr @b
  %d = load i8, ptr %p
  %c = icmp ne i8 %a, %d
  call void @llvm.assume(i1 %c)
  store ptr @b, ptr @g
  ret void
}
define void @tgt(ptr noundef captures(address, read_provenance) %p) {
  store i8 1, ptr @b
  %a = load i8, ptr %p
  store i8 2, ptr @b
  %d = load i8, ptr %p
  %c = icmp ne i8 %a, %d
  call void @llvm.assume(i1 %c)
  store ptr %p, ptr @g
  ret void
}
