; expect: not-correct
; why: A signaling NaN can result only if an input is one.
target triple = "wasm32-unknown-unknown"
define i32 @src() {
%d = fdiv float 0.0, 0.0
%b = bitcast float %d to i32
ret i32 %b
}
define i32 @tgt() {
ret i32 2139095041
}
