; expect: not-correct
; why: On wasm the set of extra NaN payloads is empty if no input is a NaN.
target triple = "wasm32-unknown-unknown"
define i32 @src() {
%d = fdiv float 0.0, 0.0
%b = bitcast float %d to i32
ret i32 %b
}
define i32 @tgt() {
ret i32 2143294004
}
