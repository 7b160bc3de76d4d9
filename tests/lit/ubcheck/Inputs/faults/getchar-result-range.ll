; expect: not-incorrect
; why: getchar returns an unsigned char or a negative EOF.
declare i32 @getchar()
define i1 @src() {
  %r = call i32 @getchar()
  %c = icmp sgt i32 %r, 255
  ret i1 %c
}
define i1 @tgt() {
  %r = call i32 @getchar()
  ret i1 false
}
