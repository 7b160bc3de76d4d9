; expect: not-correct
; triple changed
target triple = "x86_64-unknown-linux-gnu"
define i8 @f() {
ret i8 0
}
