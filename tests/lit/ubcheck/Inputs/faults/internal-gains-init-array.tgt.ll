; expect: not-correct
; the target runs @h at the start
define internal void @h() {
store i32 1, ptr @g
ret void
}
@g = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @h], section "llvm.metadata"
@t = internal global ptr @h, section ".init_array"
define i32 @keep(i32 %x) {
ret i32 %x
}
