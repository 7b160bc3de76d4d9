; expect: not-correct
; Both lanes or none.

define i16 @src() {
  %u=select i1 undef,{<2 x i1>} {<2 x i1> splat(i1 true)},{<2 x i1>} zeroinitializer
  %m=extractvalue {<2 x i1>} %u,0
  %a=alloca i16
  store i16 0,ptr %a
  call void @llvm.masked.store.v2i8.p0(<2 x i8> splat(i8 1),ptr %a,<2 x i1> %m)
  %r=load i16,ptr %a
  ret i16 %r
}
define i16 @tgt() {
  ret i16 1
}
