; expect: not-correct
; Only the target returns a hash of the address.
declare i8 @hash(ptr) memory(none) nounwind willreturn speculatable
define i8 @src(ptr noundef captures(none) %p) {
  %r = freeze i8 poison
  ret i8 %r
}
define i8 @tgt(ptr noundef captures(none) %p) {
  %h = call i8 @hash(ptr %p)
  %r = freeze i8 %h
  ret i8 %r
}
