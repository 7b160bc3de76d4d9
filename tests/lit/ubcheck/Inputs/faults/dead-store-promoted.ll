; expect: not-correct
; a store after lifetime.end is UB
@i=internal global i32 0
define void @src() {
%a=alloca i8
call void @llvm.lifetime.start.p0(ptr %a)
store i8 1,ptr %a
call void @llvm.lifetime.end.p0(ptr %a)

%v=load i32,ptr @i
ret void
}
define void @tgt() {
%a=alloca i8
call void @llvm.lifetime.start.p0(ptr %a)

call void @llvm.lifetime.end.p0(ptr %a)
store i8 1,ptr %a
%v=load i32,ptr @i
ret void
}
