; expect: incorrect
; A byte of an odr variable that differs between initializers is poison, so !noundef may be broken.
@c = linkonce_odr constant i8 0
define i8 @src() {
  %v = load i8, ptr @c
  %r = freeze i8 %v
  ret i8 %r
}
define i8 @tgt() {
  %v = load i8, ptr @c, !noundef !{}
  ret i8 %v
}
