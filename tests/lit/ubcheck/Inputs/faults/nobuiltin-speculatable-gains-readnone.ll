; expect: not-correct
; The callee reads through its operand.
declare i64 @strlen(ptr) nobuiltin memory(argmem: read) speculatable
define i64 @src(ptr noundef %p) {
  %a = call i64 @strlen(ptr %p)
  ret i64 %a
}
define i64 @tgt(ptr noundef %p) {
  %a = call i64 @strlen(ptr readnone %p)
  ret i64 %a
}
