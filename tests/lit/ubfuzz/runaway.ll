; NewGVN runs away on this, and takes a gigabyte a second. The worker is stopped well before that.
; RUN: rm -rf %t && python3 %inputs/peak.py 500 ubfuzz -o %t --seed 1 --blind --passes newgvn --seeds %s --count 1 --opt-timeout 0.5 --time 2
; RUN: FileCheck %s < %t/stats.json
; CHECK: "restarts": 1

define i1 @f(i32 %x, i1 %c, i1 %c1, i1 %c2) {
entry:
  br i1 %c1, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  switch i32 %x, label %bb3 [
    i32 536870911, label %bb5
    i32 536870913, label %bb4
  ]

bb3:
  br label %bb6

bb4:
  br label %bb5

bb5:
  %v1 = phi i1 [ %v9, %bb7 ], [ %c, %bb2 ], [ %c1, %bb4 ]
  ret i1 %v1

bb6:
  %v2 = phi i32 [ 0, %bb3 ], [ %v6, %bb6 ]
  %v3 = phi i32 [ 0, %bb3 ], [ %v5, %bb6 ]
  %v4 = and i32 %v3, %v2
  %v5 = srem i32 1, %v4
  %v6 = add i32 %v2, 1
  %v7 = icmp sle i32 %v6, 3
  br i1 %v7, label %bb6, label %bb7

bb7:
  %v8 = icmp sle i32 %v5, -1
  %v9 = select i1 %c2, i1 true, i1 %v8
  br label %bb5
}
