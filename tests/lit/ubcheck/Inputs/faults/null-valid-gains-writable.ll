; expect: not-correct
; writable stores the bytes back on entry; the memory at null may be read-only.

define i32 @src(ptr dereferenceable(4) %p) null_pointer_is_valid {
%c = icmp eq ptr %p, null
call void @llvm.assume(i1 %c)
ret i32 0
}
define i32 @tgt(ptr writable dereferenceable(4) %p) null_pointer_is_valid {
%c = icmp eq ptr %p, null
call void @llvm.assume(i1 %c)
ret i32 0
}
