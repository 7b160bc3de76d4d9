; RUN: %exits 1 ubcheck --json -j2 %s | FileCheck %s

; CHECK: "src_same","verdict":"correct","reason":null,"method":"identical"
define i64 @src_same(i64 %x) {
  %a = mul i64 %x, %x
  ret i64 %a
}
define i64 @tgt_same(i64 %y) {
  %b = mul i64 %y, %y
  ret i64 %b
}

; CHECK: "src_small","verdict":"correct","reason":null,"method":"evaluate"
define i8 @src_small(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_small(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

; CHECK: "src_wide","verdict":"correct","reason":null,"method":"solve"
define i128 @src_wide(i128 %x) {
  %r = mul i128 %x, 2
  ret i128 %r
}
define i128 @tgt_wide(i128 %x) {
  %r = shl i128 %x, 1
  ret i128 %r
}

; CHECK: "src_needle","verdict":"incorrect","reason":"value","method":"solve"
define i1 @src_needle(i32 %x) {
  %m = mul i32 %x, 1234567
  %r = icmp eq i32 %m, 7654321
  ret i1 %r
}
define i1 @tgt_needle(i32 %x) {
  ret i1 false
}

; CHECK: "src_too_wide","verdict":"unsupported","reason":"the type i129"
define i129 @src_too_wide() {
  ret i129 0
}
define i129 @tgt_too_wide() {
  ret i129 0
}
