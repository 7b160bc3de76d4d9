; expect: incorrect
; A local that has a lifetime.start is dead at first, so the store is undefined.
declare i32 @pers(...)
declare void @n() nounwind
define i32 @src() personality ptr @pers {
  %a = alloca [4 x i8], align 4
  store i32 1, ptr %a
  %v = load i32, ptr %a
  invoke void @n() to label %ok unwind label %pad
ok:
  ret i32 %v
pad:
  %l = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %l
}
define i32 @tgt() personality ptr @pers {
  %a = alloca [4 x i8], align 4
  store i32 1, ptr %a
  %v = load i32, ptr %a
  invoke void @n() to label %ok unwind label %pad
ok:
  ret i32 %v
pad:
  %l = landingpad {ptr,i32} cleanup
  call void @llvm.lifetime.start.p0(ptr %a)
  resume {ptr,i32} %l
}
