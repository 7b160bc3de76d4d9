; expect: not-correct
; Two stores show that %p is %q. @pick may return %p, through which the target writes despite readonly.
declare ptr @pick(ptr, ptr) memory(none) nounwind willreturn
define void @src(ptr noundef %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  call void @llvm.assume(i1 %c)
  %r = call ptr @pick(ptr %p, ptr %q)
  store i8 0, ptr %r
  ret void
}
define void @tgt(ptr noundef readonly %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  call void @llvm.assume(i1 %c)
  %r = call ptr @pick(ptr %p, ptr %q)
  store i8 0, ptr %r
  ret void
}
