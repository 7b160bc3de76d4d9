; expect: incorrect
; The callee may have seen that the local is aligned.
declare noundef i1 @is_aligned(ptr)
define i32 @src() {
entry:
  %a = alloca i32, align 1
  %c = call i1 @is_aligned(ptr %a)
  br i1 %c, label %then, label %else
then:
  store i32 0, ptr %a, align 4
  ret i32 1
else:
  ret i32 0
}
define i32 @tgt() {
  %a = alloca i32, align 1
  %c = call i1 @is_aligned(ptr %a)
  ret i32 0
}
