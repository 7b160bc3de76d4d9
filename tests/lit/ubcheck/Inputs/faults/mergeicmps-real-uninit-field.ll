; expect: not-incorrect
; Real output of mergeicmps. Byte 1 differs for certain, so memcmp is nonzero whatever the uninitialised byte 0 is.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @src() nofree nosync {
p:
  %a = alloca [2 x i8], align 1
  %b = alloca [2 x i8], align 1
  %a0 = getelementptr inbounds i8, ptr %a, i64 1
  store i8 1, ptr %a0, align 1
  store i16 0, ptr %b, align 1
  br label %e

e:
  %a1 = getelementptr inbounds i8, ptr %a, i64 1
  %b1 = getelementptr inbounds i8, ptr %b, i64 1
  %x = load i8, ptr %a1, align 1
  %y = load i8, ptr %b1, align 1
  %c = icmp eq i8 %x, %y
  br i1 %c, label %n, label %d

n:
  %u = load i8, ptr %a, align 1
  %v = load i8, ptr %b, align 1
  %k = icmp eq i8 %u, %v
  br label %d

d:
  %r = phi i1 [ false, %e ], [ %k, %n ]
  ret i1 %r
}

define i1 @tgt() nofree nosync {
p:
  %a = alloca [2 x i8], align 1
  %b = alloca [2 x i8], align 1
  %a0 = getelementptr inbounds i8, ptr %a, i64 1
  store i8 1, ptr %a0, align 1
  store i16 0, ptr %b, align 1
  br label %"n+e"

"n+e":
  %memcmp = call i32 @memcmp(ptr %a, ptr %b, i64 2)
  %0 = icmp eq i32 %memcmp, 0
  br label %d

d:
  ret i1 %0
}

declare i32 @memcmp(ptr captures(none), ptr captures(none), i64) willreturn nounwind nofree nocallback memory(argmem: read)
