; expect: not-correct
; why: On SPARC the only extra NaN payload is all ones.
target triple = "sparcv9-unknown-linux"
define i32 @src() {
%d = fdiv float 0.0, 0.0
%b = bitcast float %d to i32
ret i32 %b
}
define i32 @tgt() {
ret i32 2143294004
}
