; expect: not-correct
; triple changed
target triple = "aarch64-unknown-linux-gnu"
define i8 @f() {
ret i8 0
}
