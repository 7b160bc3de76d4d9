; expect: not-correct
declare void @g()
declare i32 @pers(...)
define void @src() personality ptr @pers {
  invoke void @g() to label %ok unwind label %bad
ok:
  ret void
bad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
define void @tgt() personality ptr @pers {
  invoke void @g() to label %ok unwind label %bad
ok:
  ret void
bad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } zeroinitializer
}
