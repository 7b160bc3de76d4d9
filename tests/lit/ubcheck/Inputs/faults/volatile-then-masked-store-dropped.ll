; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i8 0
define void @src() {
store volatile i8 1, ptr @g
call void @llvm.masked.store.v1i8.p0(<1 x i8> <i8 1>, ptr @g, <1 x i1> <i1 true>)
ret void
}
define void @tgt() {
store volatile i8 1, ptr @g
ret void
}
