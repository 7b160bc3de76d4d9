; expect: not-correct
; store after lifetime.end is UB

define i32 @src() {
%a=alloca i8
call void @llvm.lifetime.start.p0(ptr %a)
store i8 1,ptr %a
call void @llvm.lifetime.end.p0(ptr %a)

%v=call i32 @llvm.expect.i32(i32 0,i32 0)
ret i32 %v
}
define i32 @tgt() {
%a=alloca i8
call void @llvm.lifetime.start.p0(ptr %a)

call void @llvm.lifetime.end.p0(ptr %a)
store i8 1,ptr %a
%v=call i32 @llvm.expect.i32(i32 0,i32 0)
ret i32 %v
}
