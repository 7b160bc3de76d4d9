; expect: not-correct
; SPARC's NaNs have no payload but all ones, beside those of other targets.
target triple = "sparcv9-unknown-linux-gnu"
declare float @sqrtf(float) memory(none) nounwind willreturn
define i32 @src() {
  %c = call float @sqrtf(float -1.0)
  %r = bitcast float %c to i32
  ret i32 %r
}
define i32 @tgt() {
  ret i32 2143289349
}
