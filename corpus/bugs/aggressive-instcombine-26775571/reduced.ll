; RUN: opt -S -passes=aggressive-instcombine %s
@g = internal constant [32 x i32] [i32 0, i32 1, i32 28, i32 2, i32 29, i32 14, i32 24, i32 3, i32 30, i32 22, i32 20, i32 15, i32 25, i32 17, i32 4, i32 8, i32 31, i32 27, i32 13, i32 23, i32 21, i32 19, i32 16, i32 7, i32 26, i32 12, i32 18, i32 6, i32 11, i32 5, i32 10, i32 9], align 8

define i32 @f(i32 %x) {
  %v1 = sub i32 0, %x
  %v2 = sub i32 0, %v1
  %v3 = and i32 %v1, %v2
  %v4 = mul i32 %v3, 125613361
  %v5 = lshr i32 %v4, 27
  %v6 = zext i32 %v5 to i64
  %v7 = getelementptr inbounds i32, ptr @g, i64 %v6
  %r = load volatile i32, ptr %v7, align 1
  ret i32 %r
}
