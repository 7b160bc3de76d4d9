; expect: not-correct
; why: The clauses let different exceptions land.
declare void @f()
declare i32 @__gxx_personality_v0(...)
@A=external constant ptr
@B=external constant ptr

define i32 @src() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret i32 0
  l:
  %e=landingpad {ptr,i32} filter [1 x ptr] [ptr @A]
  ret i32 1
}
define i32 @tgt() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %o unwind label %l
  o:
  ret i32 0
  l:
  %e=landingpad {ptr,i32} filter [1 x ptr] [ptr @B]
  ret i32 1
}
