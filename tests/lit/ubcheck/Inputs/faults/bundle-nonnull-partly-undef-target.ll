; expect: not-incorrect
; Every value of %p keeps the guarantee.
@t = global [32 x i8] zeroinitializer, align 16

define i8 @src() {
  ret i8 0
}
define i8 @tgt() {
  %i = and i64 undef, 8
  %p = getelementptr inbounds i8, ptr @t, i64 %i
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p)]
  ret i8 0
}
