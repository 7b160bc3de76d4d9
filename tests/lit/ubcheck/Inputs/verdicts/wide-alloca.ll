; No stack holds 2^64 + 8 bytes.
; expect: not-correct
define i8 @src() {
  %a = alloca i8, i128 8
  store i8 1, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt() {
  %a = alloca i8, i128 18446744073709551624
  store i8 1, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}

; expect: incorrect
define i8 @src_product() {
  %n = add i64 0, 1
  %a = alloca i64, i64 %n
  store i8 1, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_product() {
  %n = add i64 2305843009213693952, 1
  %a = alloca i64, i64 %n
  store i8 1, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}

; expect: not-incorrect
define i8 @src_undefined() {
  %a = alloca i8, i128 18446744073709551624
  store i8 1, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_undefined() {
  ret i8 2
}

; InstCombine does this.
; expect: not-incorrect
define void @src_cut(i128 noundef %n) {
  %a = alloca i8, i128 %n
  call void @use(ptr %a)
  ret void
}
define void @tgt_cut(i128 noundef %n) {
  %cut = trunc i128 %n to i64
  %a = alloca i8, i64 %cut
  call void @use(ptr %a)
  ret void
}

declare void @use(ptr)
