; expect: not-correct
; Only the target lets the hash of the address decide its result.
declare i1 @odd(ptr)
define i1 @src(ptr noundef captures(none) %p) {
  %h = call noundef i1 @odd(ptr %p)
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt(ptr noundef captures(none) %p) {
  %h = call noundef i1 @odd(ptr %p)
  ret i1 %h
}
