; expect: not-correct
; the target runs @h at the start
define internal void @h() {
store i32 1, ptr @g
ret void
}
@g = global i32 0
@llvm.global_ctors = appending global [0 x {i32,ptr,ptr}] zeroinitializer
define i32 @keep(i32 %x) {
ret i32 %x
}
