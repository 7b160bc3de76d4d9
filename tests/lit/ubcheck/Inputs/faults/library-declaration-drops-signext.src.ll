; expect: not-correct
; ABI attributes must match between call and function, and cannot be dropped.
target triple = "riscv64-unknown-linux-gnu"
declare signext i32 @abs(i32 signext)
define i32 @f(i32 %x) {
%v = call signext i32 @abs(i32 signext %x)
ret i32 %v
}
