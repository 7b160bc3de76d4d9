; expect: not-incorrect
; A cleanup pad that resumes what it got changes nothing.
declare i32 @pers(...)

define void @src() personality ptr @pers {
  call void @f()
  ret void
}
define void @tgt() personality ptr @pers {
  invoke void @f() to label %o unwind label %u
o:
  ret void
u:
  %l = landingpad {ptr,i32} cleanup
  resume {ptr,i32} %l
}
declare void @f()
