; expect: not-incorrect
; why: putchar returns the character as unsigned char, or a negative EOF.
declare i32 @putchar(i32)
define i1 @src() {
  %r = call i32 @putchar(i32 65)
  %c = icmp sgt i32 %r, 255
  ret i1 %c
}
define i1 @tgt() {
  %r = call i32 @putchar(i32 65)
  ret i1 false
}
