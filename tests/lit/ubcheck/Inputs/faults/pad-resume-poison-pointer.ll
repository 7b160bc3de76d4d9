; expect: not-correct
; why: The target resumes a poison exception pointer.
declare void @f()
declare i32 @__gxx_personality_v0(...)
@A=external constant ptr
@B=external constant ptr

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
  %s=extractvalue {ptr,i32} %e,1
  %x=insertvalue {ptr,i32} poison,i32 %s,1
  resume {ptr,i32} %x
}
