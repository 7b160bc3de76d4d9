; expect: not-correct
; each call picks its own unspecified value
declare void @k(i32)
define void @src(float noundef %x) {
e:
%a=call i32 @llvm.lrint.i32.f32(float %x)
br label %l
l:
%i=phi i1 [0,%e],[1,%l]

call void @k(i32 %a)
br i1 %i,label %d,label %l
d:
ret void
}
define void @tgt(float noundef %x) {
e:

br label %l
l:
%i=phi i1 [0,%e],[1,%l]
%a=call i32 @llvm.lrint.i32.f32(float %x)
call void @k(i32 %a)
br i1 %i,label %d,label %l
d:
ret void
}
