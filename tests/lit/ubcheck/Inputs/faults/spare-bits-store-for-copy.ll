; expect: incorrect
; The source leaves two equal bytes; the extra bits of two stores of i4 need not be equal.
define void @src(i4 noundef %x, ptr noalias %p, ptr noalias %q) {
  store i4 %x, ptr %p
  %v = load i8, ptr %p
  store i8 %v, ptr %q
  ret void
}
define void @tgt(i4 noundef %x, ptr noalias %p, ptr noalias %q) {
  store i4 %x, ptr %p
  store i4 %x, ptr %q
  ret void
}
