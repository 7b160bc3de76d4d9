; expect: incorrect
; The local is gone when the function returns.
define ptr @src(i32 noundef %n) {
  %a = alloca i8, i32 %n
  store i8 0, ptr %a
  %v = load i8, ptr %a
  %big = icmp ugt i32 %n, 50000000
  call void @llvm.assume(i1 %big)
  ret ptr %a
}
define dereferenceable(1) ptr @tgt(i32 noundef %n) {
  %a = alloca i8, i32 %n
  store i8 0, ptr %a
  ret ptr %a
}
