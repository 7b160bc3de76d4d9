; expect: not-correct
; @toint is ptrtoint, and @toptr is inttoptr.
declare i64 @toint(ptr) memory(none) nounwind willreturn
declare ptr @toptr(i64) memory(none) nounwind willreturn
define void @src(ptr %p) {
  %n = call i64 @toint(ptr %p)
  %q = call ptr @toptr(i64 %n)
  store i8 0, ptr %q
  ret void
}
define void @tgt(ptr readonly %p) {
  %n = call i64 @toint(ptr %p)
  %q = call ptr @toptr(i64 %n)
  store i8 0, ptr %q
  ret void
}
