; expect: incorrect
; What a local holds is gone when the function returns.
define i32 @src(ptr noundef captures(none) %p, i32 noundef %n) {
  %a = alloca ptr, i32 %n
  store ptr %p, ptr %a
  ret i32 0
}
define i32 @tgt(ptr noundef captures(none) %p, i32 noundef %n) {
  %a = alloca ptr, i32 %n
  store ptr null, ptr %a
  %rare = ptrtoint ptr null to i32
  %c = icmp eq i32 %n, 987654321
  %r = select i1 %c, i32 1, i32 %rare
  ret i32 %r
}
