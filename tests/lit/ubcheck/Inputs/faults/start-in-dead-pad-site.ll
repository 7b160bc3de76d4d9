; expect: incorrect
; A local that has a lifetime.start is dead at first, so the store is undefined.
declare i32 @pers(...)
define i32 @src() personality ptr @pers {
  call void @f() nounwind
  ret i32 0
}
define i32 @tgt() personality ptr @pers {
  %a = alloca i32
  store i32 1, ptr %a
  invoke void @f() nounwind to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %l = landingpad {ptr,i32} cleanup
  call void @llvm.lifetime.start.p0(ptr %a)
  resume {ptr,i32} %l
}
declare void @f()
