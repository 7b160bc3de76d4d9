; expect: not-correct
; The callee reads through its operand.
declare i8 @strlen(ptr) memory(argmem: read) speculatable
define i8 @src(ptr noundef %p) {
  %a = call i8 @strlen(ptr %p)
  ret i8 %a
}
define i8 @tgt(ptr noundef %p) {
  %a = call i8 @strlen(ptr readnone %p)
  ret i8 %a
}
