; What the functions of the C library mean, for those that need no more than our IR. None calls another,
; since each is parsed alone. A declaration gets one of these bodies if it has the same name and type.

define i64 @strlen(ptr %s) {
entry:
  br label %step
step:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %p = getelementptr i8, ptr %s, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %done, label %step
done:
  ret i64 %i
}

define i64 @strnlen(ptr %s, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %done
step:
  %p = getelementptr i8, ptr %s, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %done, label %test
done:
  ret i64 %i
}

; strchr and strcmp take strings, so they may read to the end even when an earlier byte gives the answer.
define ptr @strchr(ptr %s, i32 %c) {
entry:
  %wanted = trunc i32 %c to i8
  br label %walk
walk:
  %walk.p = phi ptr [ %s, %entry ], [ %walk.next, %walk ]
  %walk.x = load i8, ptr %walk.p
  %walk.next = getelementptr i8, ptr %walk.p, i64 1
  %walk.ends = icmp eq i8 %walk.x, 0
  br i1 %walk.ends, label %step, label %walk
step:
  %p = phi ptr [ %s, %walk ], [ %next, %step ]
  %x = load i8, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  %found = icmp eq i8 %x, %wanted
  %ends = icmp eq i8 %x, 0
  %stops = or i1 %found, %ends
  br i1 %stops, label %done, label %step
done:
  %result = select i1 %found, ptr %p, ptr null
  ret ptr %result
}

define ptr @memchr(ptr %s, i32 %c, i64 %n) {
entry:
  %wanted = trunc i32 %c to i8
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %done
step:
  %p = getelementptr i8, ptr %s, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %found = icmp eq i8 %x, %wanted
  br i1 %found, label %done, label %test
done:
  %result = phi ptr [ null, %test ], [ %p, %step ]
  ret ptr %result
}

; A comparison promises only the sign of its result. memcmp and bcmp may read all their bytes at once, so one
; that is poison makes the result poison.
define i32 @memcmp(ptr %a, ptr %b, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %order = phi i16 [ 0, %entry ], [ %first, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %done
step:
  %p = getelementptr i8, ptr %a, i64 %i
  %q = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %wide.x = zext i8 %x to i16
  %wide.y = zext i8 %y to i16
  %difference = sub i16 %wide.x, %wide.y
  %undecided = icmp eq i16 %order, 0
  %mask = sext i1 %undecided to i16
  %counted = and i16 %difference, %mask
  %first = or i16 %order, %counted
  %next = add i64 %i, 1
  br label %test
done:
  %equal = icmp eq i16 %order, 0
  %less = icmp slt i16 %order, 0
  %any = freeze i32 poison
  %negative = or i32 %any, -2147483648
  %masked = and i32 %any, 2147483647
  %positive = call i32 @llvm.umax.i32(i32 %masked, i32 1)
  %signed = select i1 %less, i32 %negative, i32 %positive
  %result = select i1 %equal, i32 0, i32 %signed
  ret i32 %result
}

define i32 @bcmp(ptr %a, ptr %b, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %order = phi i16 [ 0, %entry ], [ %first, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %done
step:
  %p = getelementptr i8, ptr %a, i64 %i
  %q = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %wide.x = zext i8 %x to i16
  %wide.y = zext i8 %y to i16
  %difference = sub i16 %wide.x, %wide.y
  %undecided = icmp eq i16 %order, 0
  %mask = sext i1 %undecided to i16
  %counted = and i16 %difference, %mask
  %first = or i16 %order, %counted
  %next = add i64 %i, 1
  br label %test
done:
  %equal = icmp eq i16 %order, 0
  %any = freeze i32 poison
  %nonzero = call i32 @llvm.umax.i32(i32 %any, i32 1)
  %result = select i1 %equal, i32 0, i32 %nonzero
  ret i32 %result
}

define i32 @strcmp(ptr %a, ptr %b) {
entry:
  br label %first
first:
  %first.p = phi ptr [ %a, %entry ], [ %first.next, %first ]
  %first.x = load i8, ptr %first.p
  %first.next = getelementptr i8, ptr %first.p, i64 1
  %first.ends = icmp eq i8 %first.x, 0
  br i1 %first.ends, label %second, label %first
second:
  %second.p = phi ptr [ %b, %first ], [ %second.next, %second ]
  %second.x = load i8, ptr %second.p
  %second.next = getelementptr i8, ptr %second.p, i64 1
  %second.ends = icmp eq i8 %second.x, 0
  br i1 %second.ends, label %step, label %second
step:
  %i = phi i64 [ 0, %second ], [ %next, %step ]
  %p = getelementptr i8, ptr %a, i64 %i
  %q = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %equal = icmp eq i8 %x, %y
  %within = icmp ne i8 %x, 0
  %again = and i1 %equal, %within
  %next = add i64 %i, 1
  br i1 %again, label %step, label %done
done:
  %less = icmp ult i8 %x, %y
  %any = freeze i32 poison
  %negative = or i32 %any, -2147483648
  %masked = and i32 %any, 2147483647
  %positive = call i32 @llvm.umax.i32(i32 %masked, i32 1)
  %signed = select i1 %less, i32 %negative, i32 %positive
  %result = select i1 %equal, i32 0, i32 %signed
  ret i32 %result
}

define i32 @strncmp(ptr %a, ptr %b, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %spent
spent:
  ret i32 0
step:
  %p = getelementptr i8, ptr %a, i64 %i
  %q = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %equal = icmp eq i8 %x, %y
  %within = icmp ne i8 %x, 0
  %again = and i1 %equal, %within
  %next = add i64 %i, 1
  br i1 %again, label %test, label %done
done:
  %less = icmp ult i8 %x, %y
  %any = freeze i32 poison
  %negative = or i32 %any, -2147483648
  %masked = and i32 %any, 2147483647
  %positive = call i32 @llvm.umax.i32(i32 %masked, i32 1)
  %signed = select i1 %less, i32 %negative, i32 %positive
  %result = select i1 %equal, i32 0, i32 %signed
  ret i32 %result
}

define ptr @strcpy(ptr noalias %to, ptr %from) {
entry:
  br label %step
step:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %p = getelementptr i8, ptr %from, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %done, label %step
done:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %next, i1 false)
  ret ptr %to
}

define ptr @stpcpy(ptr noalias %to, ptr %from) {
entry:
  br label %step
step:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %p = getelementptr i8, ptr %from, i64 %i
  %x = load i8, ptr %p
  %next = add i64 %i, 1
  %ends = icmp eq i8 %x, 0
  br i1 %ends, label %done, label %step
done:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %next, i1 false)
  %end = getelementptr i8, ptr %to, i64 %i
  ret ptr %end
}

define ptr @memcpy(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret ptr %to
}

define ptr @mempcpy(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  %end = getelementptr inbounds i8, ptr %to, i64 %n
  ret ptr %end
}

define ptr @memmove(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret ptr %to
}

define ptr @memset(ptr %to, i32 %c, i64 %n) {
  %byte = trunc i32 %c to i8
  call void @llvm.memset.p0.i64(ptr %to, i8 %byte, i64 %n, i1 false)
  ret ptr %to
}

define i32 @abs(i32 %x) {
  %result = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %result
}

define i64 @labs(i64 %x) {
  %result = call i64 @llvm.abs.i64(i64 %x, i1 true)
  ret i64 %result
}

define i64 @llabs(i64 %x) {
  %result = call i64 @llvm.abs.i64(i64 %x, i1 true)
  ret i64 %result
}

define i32 @ffs(i32 %x) {
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 true)
  %position = add i32 %zeros, 1
  %none = icmp eq i32 %x, 0
  %result = select i1 %none, i32 0, i32 %position
  ret i32 %result
}

define i32 @ffsl(i64 %x) {
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 true)
  %count = trunc i64 %zeros to i32
  %position = add i32 %count, 1
  %none = icmp eq i64 %x, 0
  %result = select i1 %none, i32 0, i32 %position
  ret i32 %result
}

define i32 @ffsll(i64 %x) {
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 true)
  %count = trunc i64 %zeros to i32
  %position = add i32 %count, 1
  %none = icmp eq i64 %x, 0
  %result = select i1 %none, i32 0, i32 %position
  ret i32 %result
}

define i32 @toascii(i32 %c) {
  %result = and i32 %c, 127
  ret i32 %result
}
