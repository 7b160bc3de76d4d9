; expect: not-correct
; Both lanes are equal, so the sum is even.

define i32 @src() {
  %a=alloca i128,align 16
  %u=select i1 undef,i128 4294967297,i128 0
  store i128 %u,ptr %a
  %s=load {<4 x i32>},ptr %a
  %v=extractvalue {<4 x i32>} %s,0
  %h=call <4 x i32> @llvm.x86.ssse3.phadd.d.128(<4 x i32> %v,<4 x i32> zeroinitializer)
  %r=extractelement <4 x i32> %h,i32 0
  ret i32 %r
}
define i32 @tgt() {
  ret i32 1
}
