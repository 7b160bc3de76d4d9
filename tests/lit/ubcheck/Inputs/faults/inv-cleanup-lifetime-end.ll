; expect: not-incorrect
; Inlining adds such a pad.
declare i32 @pers(...)

define void @src() personality ptr @pers {
  %a = alloca i8
  call void @use(ptr %a)
  ret void
}
define void @tgt() personality ptr @pers {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  invoke void @use(ptr %a) to label %o unwind label %u
o:
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
u:
  %l = landingpad {ptr,i32} cleanup
  call void @llvm.lifetime.end.p0(ptr %a)
  resume {ptr,i32} %l
}
declare void @use(ptr)
