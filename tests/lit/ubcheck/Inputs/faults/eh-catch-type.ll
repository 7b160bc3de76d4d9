; expect: not-correct
; why: An exception of type A is caught only by the source.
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
  %e = landingpad {ptr,i32} catch ptr @A
  ret i8 1
}
define i8 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %n unwind label %l
  n:
  ret i8 0
  l:
  %e = landingpad {ptr,i32} catch ptr @B
  ret i8 1
}
