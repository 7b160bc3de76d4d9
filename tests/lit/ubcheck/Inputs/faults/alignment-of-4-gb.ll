; expect: correct
; LLVM-C gives this alignment as 0.
@g = external global i8, align 4294967296
define i64 @src() {
  %a = ptrtoint ptr @g to i64
  %r = and i64 %a, 255
  ret i64 %r
}
define i64 @tgt() {
  ret i64 0
}
