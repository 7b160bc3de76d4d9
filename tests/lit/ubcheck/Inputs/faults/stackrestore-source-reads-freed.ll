; expect: not-incorrect
; stackrestore pops the alloca, so the store is undefined.

define i32 @src() {
%s = call ptr @llvm.stacksave()
%a = alloca i32
call void @llvm.stackrestore(ptr %s)
store i32 1, ptr %a
%v = load i32, ptr %a
ret i32 %v
}
define i32 @tgt() {
ret i32 2
}
