; expect: not-incorrect
; The callee touches no memory, and both edges store.
declare i32 @pers(...)
@g = global i8 0

define void @src() personality ptr @pers {
  store i8 1, ptr @g
  call void @f() willreturn memory(none)
  ret void
}
define void @tgt() personality ptr @pers {
  invoke void @f() willreturn memory(none) to label %o unwind label %u
o:
  store i8 1, ptr @g
  ret void
u:
  %l = landingpad {ptr,i32} cleanup
  store i8 1, ptr @g
  resume {ptr,i32} %l
}
declare void @f()
