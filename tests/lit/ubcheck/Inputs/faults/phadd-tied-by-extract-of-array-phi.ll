; expect: not-correct
; The sum is 3 or 7.

define i32 @src(i1 noundef %c) {
  %u=select i1 undef,[2 x <4 x i32>] [<4 x i32> <i32 1,i32 2,i32 0,i32 0>,<4 x i32> zeroinitializer],[2 x <4 x i32>] [<4 x i32> <i32 3,i32 4,i32 0,i32 0>,<4 x i32> zeroinitializer]
  %v=extractvalue [2 x <4 x i32>] %u,0
  %h=call <4 x i32> @llvm.x86.ssse3.phadd.d.128(<4 x i32> %v,<4 x i32> zeroinitializer)
  %r=extractelement <4 x i32> %h,i32 0
  ret i32 %r
}
define i32 @tgt(i1 noundef %c) {
  ret i32 5
}
