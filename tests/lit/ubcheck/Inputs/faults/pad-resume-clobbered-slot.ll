; expect: not-correct
; why: The target resumes a null exception.
declare void @f()
declare void @n() memory(none)
declare i32 @__gxx_personality_v0(...)
@A=external constant ptr
@g=global i8 0
@z=constant {ptr,i32} zeroinitializer
define i32 @src() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret i32 0
  l:
  %e=landingpad {ptr,i32} cleanup
  resume {ptr,i32} %e
}
define i32 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret i32 0
  l:
  %e=landingpad {ptr,i32} cleanup
  %x=load {ptr,i32},ptr @z
  resume {ptr,i32} %x
}
