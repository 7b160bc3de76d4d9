; expect: not-incorrect
; It is 0 or 257.

define i16 @src() {
  %u=select i1 undef,[1 x <2 x i8>] [<2 x i8> <i8 1,i8 1>],[1 x <2 x i8>] zeroinitializer
  %v=extractvalue [1 x <2 x i8>] %u,0
  %r=bitcast <2 x i8> %v to i16
  ret i16 %r
}
define i16 @tgt() {
  %u=select i1 undef,[1 x <2 x i8>] [<2 x i8> <i8 1,i8 1>],[1 x <2 x i8>] zeroinitializer
  %v=extractvalue [1 x <2 x i8>] %u,0
  %a=alloca i16
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %v,ptr %a,<2 x i1> splat(i1 true))
  %r=load i16,ptr %a
  ret i16 %r
}
