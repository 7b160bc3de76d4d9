; expect: not-correct
; why: A function of this type is not the one of the C library, so its call may do anything.
declare i32 @exit(ptr, ptr)
define i32 @src(ptr noundef %p) {
  %r = call i32 @exit(ptr %p, ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr noundef %p) {
  %r = call i32 @exit(ptr %p, ptr %p)
  unreachable
}
