; expect: not-correct
; why: The target reveals part of the address of a captures(none) argument.
@g = global i32 0
define i1 @src(ptr noundef captures(none) %p) {
  ret i1 undef
}
define i1 @tgt(ptr noundef captures(none) %p) {
  %r = icmp eq ptr %p, @g
  ret i1 %r
}
