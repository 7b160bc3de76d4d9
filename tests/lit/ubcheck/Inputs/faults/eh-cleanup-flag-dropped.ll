; expect: not-correct
; why: Without cleanup the pad is skipped for other exceptions, so @h is not called.
declare void @f()
declare void @h()
declare i32 @__gxx_personality_v0(...)
@A = external constant ptr
@B = external constant ptr
define i8 @src() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %n unwind label %l
  n:
  ret i8 0
  l:
  %e = landingpad {ptr,i32} cleanup catch ptr @A
  call void @h()
  resume {ptr,i32} %e
}
define i8 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %n unwind label %l
  n:
  ret i8 0
  l:
  %e = landingpad {ptr,i32} catch ptr @A
  call void @h()
  resume {ptr,i32} %e
}
