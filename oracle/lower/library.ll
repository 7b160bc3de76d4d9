; What the functions of the C library mean, for those that need no more than our IR. None calls another,
; since each is parsed alone. A declaration gets one of these bodies if it has the same name and type.
; Each use of undef picks afresh, so a result is computed with one use of each value.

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
  %walk.byte = load i8, ptr %walk.p
  %walk.x = freeze i8 %walk.byte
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
  %earlier = shl i16 %order, 9
  %both = add i16 %earlier, %difference
  %first.low = call i16 @llvm.smin.i16(i16 %both, i16 1)
  %first = call i16 @llvm.smax.i16(i16 %first.low, i16 -1)
  %next = add i64 %i, 1
  br label %test
done:
  %any = freeze i31 poison
  %less = zext i31 %any to i64
  %size = add i64 %less, 1
  %wide = sext i16 %order to i64
  %signed = mul i64 %wide, %size
  %fitted = call i64 @llvm.smin.i64(i64 %signed, i64 2147483647)
  %result = trunc i64 %fitted to i32
  ret i32 %result
}

define i32 @bcmp(ptr %a, ptr %b, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %differing = phi i8 [ 0, %entry ], [ %all, %step ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %step, label %done
step:
  %p = getelementptr i8, ptr %a, i64 %i
  %q = getelementptr i8, ptr %b, i64 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %here = xor i8 %x, %y
  %all = or i8 %differing, %here
  %next = add i64 %i, 1
  br label %test
done:
  %equal = icmp eq i8 %differing, 0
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
  %first.byte = load i8, ptr %first.p
  %first.x = freeze i8 %first.byte
  %first.next = getelementptr i8, ptr %first.p, i64 1
  %first.ends = icmp eq i8 %first.x, 0
  br i1 %first.ends, label %second, label %first
second:
  %second.p = phi ptr [ %b, %first ], [ %second.next, %second ]
  %second.byte = load i8, ptr %second.p
  %second.x = freeze i8 %second.byte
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
  %wide.x = zext i8 %x to i16
  %wide.y = zext i8 %y to i16
  %difference = sub i16 %wide.x, %wide.y
  %order.low = call i16 @llvm.smin.i16(i16 %difference, i16 1)
  %order = call i16 @llvm.smax.i16(i16 %order.low, i16 -1)
  %any = freeze i31 poison
  %less = zext i31 %any to i64
  %size = add i64 %less, 1
  %wide = sext i16 %order to i64
  %signed = mul i64 %wide, %size
  %fitted = call i64 @llvm.smin.i64(i64 %signed, i64 2147483647)
  %result = trunc i64 %fitted to i32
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
  %wide.x = zext i8 %x to i16
  %wide.y = zext i8 %y to i16
  %difference = sub i16 %wide.x, %wide.y
  %order.low = call i16 @llvm.smin.i16(i16 %difference, i16 1)
  %order = call i16 @llvm.smax.i16(i16 %order.low, i16 -1)
  %any = freeze i31 poison
  %less = zext i31 %any to i64
  %size = add i64 %less, 1
  %wide = sext i16 %order to i64
  %signed = mul i64 %wide, %size
  %fitted = call i64 @llvm.smin.i64(i64 %signed, i64 2147483647)
  %result = trunc i64 %fitted to i32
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
  %zeros = call i32 @llvm.cttz.i32(i32 %x, i1 false)
  %position = add i32 %zeros, 1
  %result = urem i32 %position, 33
  ret i32 %result
}

define i32 @ffsl(i64 %x) {
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 false)
  %count = trunc i64 %zeros to i32
  %position = add i32 %count, 1
  %result = urem i32 %position, 65
  ret i32 %result
}

define i32 @ffsll(i64 %x) {
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 false)
  %count = trunc i64 %zeros to i32
  %position = add i32 %count, 1
  %result = urem i32 %position, 65
  ret i32 %result
}

define i32 @toascii(i32 %c) {
  %result = and i32 %c, 127
  ret i32 %result
}
