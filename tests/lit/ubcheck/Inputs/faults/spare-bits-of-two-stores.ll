; expect: incorrect
; The extra bits of each store of i1 are unspecified, so the bytes may differ.
define i8 @src(i1 noundef %x) {
  ret i8 0
}
define i8 @tgt(i1 noundef %x) {
  %a = alloca i8
  %b = alloca i8
  store i8 0, ptr %a
  store i8 -1, ptr %b
  store i1 %x, ptr %a
  store i1 %x, ptr %b
  %u = load i8, ptr %a
  %v = load i8, ptr %b
  %r = xor i8 %u, %v
  ret i8 %r
}
