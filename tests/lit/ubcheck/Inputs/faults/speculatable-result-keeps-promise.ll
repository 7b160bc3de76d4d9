; expect: correct
; A speculatable function has no undefined behaviour, so its result keeps what is declared of it.
declare noundef range(i32 0, 2) i32 @f(i32) speculatable memory(none) nounwind willreturn
define i32 @src(i1 noundef %c, i32 noundef %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %r = call i32 @f(i32 %x)
  ret i32 %r
else:
  ret i32 0
}
define i32 @tgt(i1 noundef %c, i32 noundef %x) {
  %v = call i32 @f(i32 %x)
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}
