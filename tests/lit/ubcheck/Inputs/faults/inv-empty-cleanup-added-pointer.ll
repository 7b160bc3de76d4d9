; expect: not-incorrect
; A cleanup pad that resumes what it got changes nothing.
declare i32 @pers(...)

define void @src(ptr %p) personality ptr @pers {
  call void @use(ptr %p)
  ret void
}
define void @tgt(ptr %p) personality ptr @pers {
  invoke void @use(ptr %p) to label %o unwind label %u
o:
  ret void
u:
  %l = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %l
}
declare void @use(ptr)
