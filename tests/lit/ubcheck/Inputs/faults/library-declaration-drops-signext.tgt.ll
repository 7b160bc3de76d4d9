; expect: not-correct
; ABI attributes must match between call and function, and cannot be dropped.
target triple = "riscv64-unknown-linux-gnu"
declare i32 @abs(i32)
define i32 @f(i32 %x) {
%v = call i32 @abs(i32 %x)
ret i32 %v
}
