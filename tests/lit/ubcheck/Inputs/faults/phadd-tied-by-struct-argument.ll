; expect: not-correct
; With an undef condition the source gives 3 or 7, and the target 3, 5 or 7.

define i32 @src(i1 %c) {
  %u=select i1 %c,{<4 x i32>} {<4 x i32> <i32 1,i32 2,i32 0,i32 0>},{<4 x i32>} {<4 x i32> <i32 3,i32 4,i32 0,i32 0>}
  %v=extractvalue {<4 x i32>} %u,0
  %h=call <4 x i32> @llvm.x86.ssse3.phadd.d.128(<4 x i32> %v,<4 x i32> zeroinitializer)
  %r=extractelement <4 x i32> %h,i32 0
  ret i32 %r
}
define i32 @tgt(i1 %c) {
  %u=select i1 %c,{<4 x i32>} {<4 x i32> <i32 1,i32 2,i32 0,i32 0>},{<4 x i32>} {<4 x i32> <i32 3,i32 4,i32 0,i32 0>}
  %v=extractvalue {<4 x i32>} %u,0
  %a=extractelement <4 x i32> %v,i32 0
  %b=extractelement <4 x i32> %v,i32 1
  %r=add i32 %a,%b
  ret i32 %r
}
