; expect: not-correct
; out of range, each lrint gives its own unspecified value; the source passes one value twice
declare void @k(float)
define void @src(float noundef %x) {
e:
%a=call float @llvm.sin.f32(float %x)
br label %l
l:
%i=phi i1 [0,%e],[1,%l]

call void @k(float %a)
br i1 %i,label %d,label %l
d:
ret void
}
define void @tgt(float noundef %x) {
e:

br label %l
l:
%i=phi i1 [0,%e],[1,%l]
%a=call float @llvm.sin.f32(float %x)
call void @k(float %a)
br i1 %i,label %d,label %l
d:
ret void
}
