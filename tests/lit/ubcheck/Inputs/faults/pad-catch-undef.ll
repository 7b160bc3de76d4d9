; expect: not-correct
; An undef clause is no catch-all.
declare i32 @pers(...)
@G=global i32 0
@H=global ptr null

define i32 @src() personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  ret i32 0
l:
  %e=landingpad {ptr,i32} catch ptr null
  ret i32 1
}
define i32 @tgt() personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  ret i32 0
l:
  %e=landingpad {ptr,i32} catch ptr undef
  ret i32 1
}
declare void @f()
