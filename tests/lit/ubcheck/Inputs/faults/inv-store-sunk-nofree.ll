; expect: not-incorrect
; Both edges store, and the callee cannot free.
declare i32 @pers(...)

define void @src(ptr noalias dereferenceable(1) %p) personality ptr @pers {
  store i8 1, ptr %p
  call void @f() willreturn nofree nosync
  ret void
}
define void @tgt(ptr noalias dereferenceable(1) %p) personality ptr @pers {
  invoke void @f() willreturn nofree nosync to label %o unwind label %u
o:
  store i8 1, ptr %p
  ret void
u:
  %l = landingpad {ptr,i32} cleanup
  store i8 1, ptr %p
  resume {ptr,i32} %l
}
declare void @f()
