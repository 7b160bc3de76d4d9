; expect: correct
; The result does not depend on what is loaded.
define i1 @src(ptr noundef %p) {
  %v = load atomic i8, ptr %p monotonic, align 1
  %w = zext i8 %v to i32
  %r = icmp eq i32 %w, 300
  ret i1 %r
}
define i1 @tgt(ptr noundef %p) {
  %v = load i8, ptr %p
  ret i1 false
}
