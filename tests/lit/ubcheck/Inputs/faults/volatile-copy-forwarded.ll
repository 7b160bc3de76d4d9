; expect: not-correct
; A volatile read may give any value.
@a = global i8 0
@b = global i8 0
define i8 @src() {
  store i8 1, ptr @a
  call void @llvm.memcpy(ptr @b, ptr @a, i64 1, i1 true)
  %r = load i8, ptr @b
  ret i8 %r
}
define i8 @tgt() {
  store i8 1, ptr @a
  call void @llvm.memcpy(ptr @b, ptr @a, i64 1, i1 true)
  ret i8 1
}
