; A udiv, which the mock optimizers turn into sdiv, among other code.
define i32 @bystander(i32 %a) {
  %b = add i32 %a, 0
  ret i32 %b
}

define i32 @guilty(<4 x i32> %vector, i32 noundef %n, i1 %flag) nounwind {
entry:
  %scaled = mul nsw <4 x i32> %vector, <i32 3, i32 5, i32 7, i32 9>
  br i1 %flag, label %divide, label %done

divide:
  %quotient = udiv <4 x i32> %scaled, <i32 31, i32 7, i32 5, i32 17>
  %sum = call i32 @llvm.vector.reduce.xor.v4i32(<4 x i32> %quotient)
  %mixed = sub i32 %sum, %n
  br label %done

done:
  %result = phi i32 [ %mixed, %divide ], [ 524288, %entry ]
  ret i32 %result
}

declare i32 @llvm.vector.reduce.xor.v4i32(<4 x i32>)
