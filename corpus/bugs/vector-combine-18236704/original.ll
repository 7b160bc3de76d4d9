; RUN: opt -S -passes=vector-combine %s
target triple = "x86_64-unknown-linux-gnu"

define <3 x i1> @f(<3 x i59> %0, <3 x i1> %1, <3 x i1> %2) "target-cpu"="x86-64-v4" {
  %4 = icmp samesign eq <3 x i59> %0, <i59 4503599627370496, i59 58411760170491628, i59 -4>
  %5 = shufflevector <3 x i1> %1, <3 x i1> %2, <3 x i32> <i32 3, i32 poison, i32 2>
  %6 = shufflevector <3 x i1> %4, <3 x i1> %5, <3 x i32> <i32 0, i32 poison, i32 5>
  ret <3 x i1> %6

7:
  %8 = shufflevector <3 x i1> %8, <3 x i1> %5, <3 x i32> <i32 0, i32 poison, i32 5>
  br label %7
}
