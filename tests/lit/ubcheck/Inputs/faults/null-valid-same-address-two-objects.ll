; expect: not-incorrect
; Two live objects cannot hold one address, so equal addresses that are both accessed are the same byte.

define i8 @src(ptr noundef %p) null_pointer_is_valid {
%q = getelementptr i8, ptr null, i64 64
%c = icmp eq ptr %p, %q
call void @llvm.assume(i1 %c)
store i8 1, ptr %p
store i8 2, ptr %q
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt(ptr noundef %p) null_pointer_is_valid {
%q = getelementptr i8, ptr null, i64 64
store i8 1, ptr %p
store i8 2, ptr %q
ret i8 2
}
