; A zero shift in one lane of a funnel shift, among other code. LLVM 14 to 22 make that lane poison.
define i32 @bystander(i32 %a) {
  %b = add i32 %a, 0
  ret i32 %b
}

define i32 @guilty(<4 x i32> %vector, i32 noundef %n, i1 %flag) nounwind {
entry:
  %scaled = mul nsw <4 x i32> %vector, <i32 3, i32 5, i32 7, i32 9>
  br i1 %flag, label %shift, label %done

shift:
  %shifted = call <4 x i32> @llvm.fshl.v4i32(<4 x i32> zeroinitializer, <4 x i32> %scaled, <4 x i32> <i32 31, i32 7, i32 0, i32 16>)
  %sum = call i32 @llvm.vector.reduce.xor.v4i32(<4 x i32> %shifted)
  %mixed = sub i32 %sum, %n
  br label %done

done:
  %result = phi i32 [ %mixed, %shift ], [ 524288, %entry ]
  ret i32 %result
}

declare <4 x i32> @llvm.fshl.v4i32(<4 x i32>, <4 x i32>, <4 x i32>)
declare i32 @llvm.vector.reduce.xor.v4i32(<4 x i32>)
