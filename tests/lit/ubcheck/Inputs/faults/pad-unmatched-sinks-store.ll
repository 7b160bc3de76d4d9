; expect: not-correct
; why: An exception that matches no clause of a pad without cleanup does not land, and leaves the function.
declare void @f()
declare void @n() memory(none)
declare i32 @__gxx_personality_v0(...)
@A=external constant ptr
@g=global i8 0
define i32 @src() personality ptr @__gxx_personality_v0 {
  store i8 1,ptr @g
  invoke void @n() to label %o unwind label %l
  o:
  ret i32 0
  l:
  %e=landingpad {ptr,i32} catch ptr @A
  ret i32 1
}
define i32 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @n() to label %o unwind label %l
  o:
  store i8 1,ptr @g
  ret i32 0
  l:
  %e=landingpad {ptr,i32} catch ptr @A
  store i8 1,ptr @g
  ret i32 1
}
