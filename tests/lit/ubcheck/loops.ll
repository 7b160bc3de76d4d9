; The first pairs are `for (i = 0; i <= MAX; i++)`, which overflows or never ends.
; RUN: %exits 1 ubcheck %s | FileCheck %s
; RUN: ubcheck -src-unroll=16 -func src_beyond_bound %s
; RUN: %exits 125 ubcheck --bisect -func src_beyond_bound %s

; CHECK: @src_nsw: correct{{$}}
define i8 @src_nsw() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_nsw() {
  unreachable
}

; CHECK: @src_wrapping: incorrect (ub){{$}}
define i8 @src_wrapping() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_wrapping() {
  unreachable
}

; CHECK: @src_wrapping_to_return: incorrect (value){{$}}
define i8 @src_wrapping_to_return() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_wrapping_to_return() {
  ret i8 0
}

; CHECK: @src_wrapping_to_spin: correct{{$}}
define i8 @src_wrapping_to_spin() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_wrapping_to_spin() {
entry:
  br label %loop
loop:
  br label %loop
}

; CHECK: @src_gain_nsw: incorrect (ub){{$}}
define i8 @src_gain_nsw() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_gain_nsw() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}

; CHECK: @src_mustprogress: correct{{$}}
define i8 @src_mustprogress() mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_mustprogress() mustprogress {
  unreachable
}

; CHECK: @src_gain_mustprogress: incorrect (ub){{$}}
define i8 @src_gain_mustprogress() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}
define i8 @tgt_gain_mustprogress() mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit
exit:
  ret i8 0
}

; CHECK: @src_loop_mustprogress: correct{{$}}
define i8 @src_loop_mustprogress() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp sle i8 %next, 127
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret i8 0
}
define i8 @tgt_loop_mustprogress() {
  ret i8 1
}

; CHECK: @src_within_bound: correct{{$}}
define i32 @src_within_bound(i32 noundef %n) {
entry:
  %bound = and i32 %n, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %bound
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %i
}
define i32 @tgt_within_bound(i32 noundef %n) {
  %r = and i32 %n, 7
  ret i32 %r
}

; CHECK: @src_beyond_bound: bounded:
define i32 @src_beyond_bound(i32 noundef %n) {
entry:
  %bound = and i32 %n, 15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %bound
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %i
}
define i32 @tgt_beyond_bound(i32 noundef %n) {
  %r = and i32 %n, 15
  ret i32 %r
}

; CHECK: @src_wrong_beyond_bound: incorrect (value){{$}}
define i32 @src_wrong_beyond_bound(i32 noundef %n) {
entry:
  %bound = and i32 %n, 63
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %bound
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %i
}
define i32 @tgt_wrong_beyond_bound(i32 noundef %n) {
  %r = and i32 %n, 31
  ret i32 %r
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
