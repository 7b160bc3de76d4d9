; An assumed alignment with an offset.

; expect: correct
define i64 @src_offset(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8, i64 -3) ]
  %a = ptrtoint ptr %p to i64
  %r = and i64 %a, 7
  ret i64 %r
}
define i64 @tgt_offset(ptr %p) {
  ret i64 5
}

; expect: incorrect
define i8 @src_offset_ignored(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8, i64 4) ]
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_offset_ignored(ptr %p) {
  %r = load i8, ptr %p, align 8
  ret i8 %r
}
