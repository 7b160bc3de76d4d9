; expect: not-incorrect
; The comparison and the bundle say the same.
@t = global [32 x i8] zeroinitializer, align 16

define void @src(i64 %x) {
  %i = and i64 %x, 8
  %p = getelementptr inbounds i8, ptr @t, i64 %i
  %c = icmp ne ptr %p, null
  call void @llvm.assume(i1 %c)
  ret void
}
define void @tgt(i64 %x) {
  %i = and i64 %x, 8
  %p = getelementptr inbounds i8, ptr @t, i64 %i
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p)]
  ret void
}
