; expect: not-correct
; writable stores the bytes back on entry; the memory at null may be read-only.
define internal void @h(ptr writable dereferenceable(4) %p) null_pointer_is_valid {
ret void
}
define i32 @src() null_pointer_is_valid {
%v = load i32, ptr null
ret i32 %v
}
define i32 @tgt() null_pointer_is_valid {
%v = load i32, ptr null
call void @h(ptr null)
ret i32 %v
}
