; RUN: opt -S -passes=aggressive-instcombine %s
target triple = "powerpc64-unknown-linux-gnu"
@table = internal constant [32 x i32] [i32 0, i32 1, i32 28, i32 2, i32 29, i32 14, i32 24, i32 3, i32 30, i32 22, i32 20, i32 15, i32 25, i32 17, i32 4, i32 8, i32 31, i32 27, i32 13, i32 23, i32 21, i32 19, i32 16, i32 7, i32 26, i32 12, i32 18, i32 6, i32 11, i32 5, i32 10, i32 9], align 8

define i32 @f(i1 %c, i1 %c1, i32 %x) "target-cpu"="pwr9" {
entry:
  %v1 = and i1 %c, %c1
  br i1 %v1, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  %v2 = phi i32 [ %x, %bb1 ], [ -1025, %entry ]
  br i1 %v1, label %bb3, label %bb4

bb3:
  br label %bb4

bb4:
  %v3 = phi i32 [ 67108863, %bb3 ], [ -16777217, %bb2 ]
  %v4 = sub i32 %v2, %v3
  %v5 = sub i32 0, %v4
  %v6 = and i32 %v4, %v5
  %v7 = mul i32 %v6, 125613361
  %v8 = lshr i32 %v7, 27
  %v9 = zext i32 %v8 to i64
  %v10 = getelementptr inbounds i32, ptr @table, i64 %v9
  %r = load volatile i32, ptr %v10, align 4
  ret i32 %r
}
