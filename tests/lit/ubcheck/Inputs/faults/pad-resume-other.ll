; expect: not-correct
; why: The target resumes another exception.
declare void @f()
declare i32 @__gxx_personality_v0(...)
@A=external constant ptr
@B=external constant ptr

define ptr @src() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret ptr null
  l:
  %e=landingpad {ptr,i32} catch ptr null
  invoke void @f() to label %o unwind label %m
  m:
  %g=landingpad {ptr,i32} catch ptr null
  resume {ptr,i32} %e
}
define ptr @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret ptr null
  l:
  %e=landingpad {ptr,i32} catch ptr null
  invoke void @f() to label %o unwind label %m
  m:
  %g=landingpad {ptr,i32} catch ptr null
  resume {ptr,i32} %g
}
