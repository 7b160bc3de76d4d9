; expect: not-correct
; why: Two throws give different exception objects.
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
  %r=extractvalue {ptr,i32} %e,0
  ret ptr %r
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
  %r=extractvalue {ptr,i32} %g,0
  ret ptr %r
}
