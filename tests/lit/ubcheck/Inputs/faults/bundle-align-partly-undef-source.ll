; expect: not-correct
; Every value of %p keeps the guarantee, so the source returns 0.
@t = global [32 x i8] zeroinitializer, align 16

define i8 @src() {
  %i = and i64 undef, 8
  %p = getelementptr inbounds i8, ptr @t, i64 %i
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8)]
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
