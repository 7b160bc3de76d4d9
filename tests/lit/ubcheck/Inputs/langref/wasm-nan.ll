; expect: not-incorrect
target triple = "wasm32-unknown-unknown"
define i32 @src(float noundef %x) {
  %n = fadd float 0x7FF8000020000000, 0.0
  %i = bitcast float %n to i32
  ret i32 %i
}
define i32 @tgt(float noundef %x) {
  ret i32 2143289351
}
